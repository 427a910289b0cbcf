#include "lab/grid.cuh"
#include "lab/philox.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

__device__ float fraction(uint32_t word) { return static_cast<float>(word >> 8) / (1 << 24); }

__global__ void uniform_kernel(float* out, int64_t n, uint64_t key) {
    const int64_t i = lab::global_index();
    if (i >= n) return;
    const lab::Words words = lab::philox4x32({static_cast<uint32_t>(i / 4), 0, 0, 0}, key);
    out[i] = fraction(words[static_cast<int>(i % 4)]);
}

void fill_uniform(float* out, int64_t n, uint64_t key) {
    uniform_kernel<<<lab::blocks_for(n), lab::block_size>>>(out, n, key);
}
