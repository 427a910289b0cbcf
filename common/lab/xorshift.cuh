// The small generator of labs 02 and 03. It is here to be studied, not to be relied on.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace lab {

// 2^64 divided by the golden ratio: odd, with ones and zeros well mixed.
constexpr std::uint64_t golden_bits = 0x9E3779B97F4A7C15;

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

// The first output of SplitMix64. Its multiplications let every bit of the seed reach every bit of
// the result, which shifts and XORs alone do only in a linear, predictable way.
__host__ __device__ inline std::uint64_t splitmix64(std::uint64_t seed) {
    std::uint64_t z = seed + golden_bits;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

struct SplitMixRNG : Xorshift64 {
    // Exactly one seed scrambles to 0, the state that xorshift never leaves.
    __host__ __device__ explicit SplitMixRNG(std::uint64_t seed)
        : Xorshift64(splitmix64(seed) != 0 ? splitmix64(seed) : golden_bits) {}
};

}  // namespace lab
