#include "lab/grid.cuh"

using std::uint64_t;

__device__ uint64_t splitmix64(uint64_t seed) {
    uint64_t z = seed + 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

// The seed is mixed before the thread is added, so that neighbouring seeds share no streams.
__device__ uint64_t first_state(uint64_t seed, uint64_t thread) {
    return splitmix64(splitmix64(seed) + thread);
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
