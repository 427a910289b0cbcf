#include "lab/grid.cuh"
#include "lab/philox.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

// A fresh random word for each i and attempt.
__device__ uint32_t word_for(int64_t i, uint32_t attempt, uint64_t key) {
    return lab::philox4x32({static_cast<uint32_t>(i), 0, attempt, 0}, key)[0];
}

__global__ void integers_kernel(int64_t* out, int n, uint32_t range, uint64_t key) {
    const int64_t i = lab::global_index();
    if (i >= n) return;
    const uint32_t surplus = (0 - range) % range;  // 2^32 % range; the rest divide evenly
    uint32_t word = word_for(i, 0, key);
    for (uint32_t attempt = 1; word < surplus; ++attempt) word = word_for(i, attempt, key);
    out[i] = word % range;
}
