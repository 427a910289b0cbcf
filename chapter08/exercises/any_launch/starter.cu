#include "lab/grid.cuh"
#include "lab/philox.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

// PLANTED BUG: in this kernel.
__global__ void noise_kernel(uint32_t* out, int64_t n, int64_t first, uint64_t key) {
    const int64_t thread = lab::global_index();
    const int64_t stride = static_cast<int64_t>(gridDim.x) * blockDim.x;
    uint32_t draws = 0;
    for (int64_t i = thread; i < n; i += stride, ++draws) {
        const lab::Words counter{static_cast<uint32_t>(first + thread), draws / 4, 0, 0};
        out[i] = lab::philox4x32(counter, key)[static_cast<int>(draws % 4)];
    }
}
