#include "lab/grid.cuh"
#include "lab/philox.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

__device__ float fraction(uint32_t word) { return static_cast<float>(word >> 8) / (1 << 24); }

__global__ void uniform_kernel(float* out, int64_t n, uint64_t key) {
    const int64_t t = lab::global_index(), first = 4 * t;
    if (first >= n) return;
    const lab::Words w = lab::philox4x32({static_cast<uint32_t>(t), 0, 0, 0}, key);
    if (first + 4 <= n) {
        reinterpret_cast<float4*>(out)[t] =
            make_float4(fraction(w[0]), fraction(w[1]), fraction(w[2]), fraction(w[3]));
    } else {
        for (int k = 0; first + k < n; ++k) out[first + k] = fraction(w[k]);
    }
}

void fill_uniform(float* out, int64_t n, uint64_t key) {
    uniform_kernel<<<lab::blocks_for((n + 3) / 4), lab::block_size>>>(out, n, key);
}
