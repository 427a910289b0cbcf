#include "lab/grid.cuh"

class Generator {
  public:
    __device__ explicit Generator(std::uint64_t seed) : state_(seed ^ 0x9E3779B97F4A7C15) {}

    __device__ float next() {
        state_ ^= state_ << 13;
        state_ ^= state_ >> 7;
        state_ ^= state_ << 17;
        return static_cast<float>(state_ >> 40) / (1 << 24);
    }

  private:
    std::uint64_t state_;
};

__global__ void first_draws(float* out, const std::int64_t* seeds, int n) {
    const std::int64_t t = lab::global_index();
    if (t >= n) return;
    Generator rng(seeds[t]);
    for (int k = 0; k < 4; ++k) out[t * 4 + k] = rng.next();
}
