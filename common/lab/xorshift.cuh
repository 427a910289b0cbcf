// The small generator of labs 02 and 03. It is here to be studied, not to be relied on.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "splitmix.cuh"

namespace lab {

class Xorshift64 {
  public:
    __host__ __device__ explicit Xorshift64(std::uint64_t state) : state_(state) {}

    // In [0, 1). A float holds 24 bits exactly, so no draw rounds up to 1.
    __host__ __device__ float next() {
        state_ ^= state_ << 13;
        state_ ^= state_ >> 7;
        state_ ^= state_ << 17;
        return static_cast<float>(state_ >> 40) / (1 << 24);
    }

  private:
    std::uint64_t state_;
};

// Mends the first draw of a small seed. Nearby seeds still give related streams: see lab 02.
struct SimpleRNG : Xorshift64 {
    __host__ __device__ explicit SimpleRNG(std::uint64_t seed) : Xorshift64(seed ^ golden_bits) {}
};

struct SplitMixRNG : Xorshift64 {
    // Exactly one seed scrambles to 0, the state that xorshift never leaves.
    __host__ __device__ explicit SplitMixRNG(std::uint64_t seed)
        : Xorshift64(splitmix64(seed) != 0 ? splitmix64(seed) : golden_bits) {}
};

}  // namespace lab
