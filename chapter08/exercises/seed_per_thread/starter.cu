#include "lab/grid.cuh"

using std::uint64_t;

// PLANTED BUG: in this function.
__device__ uint64_t first_state(uint64_t seed, uint64_t thread) {
    return (seed + thread) ^ 0x9E3779B97F4A7C15;
}

__global__ void two_draws(float* out, uint64_t seed, int n) {
    const std::int64_t t = lab::global_index();
    if (t >= n) return;
    uint64_t state = first_state(seed, t);
    for (int k = 0; k < 2; ++k) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        out[t * 2 + k] = static_cast<float>(state >> 40) / (1 << 24);
    }
}
