#include "lab/grid.cuh"
#include "lab/philox.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

__global__ void noise_kernel(uint32_t* out, int64_t n, int64_t first, uint64_t key) {
    const int64_t stride = static_cast<int64_t>(gridDim.x) * blockDim.x;
    for (int64_t i = lab::global_index(); i < n; i += stride) {
        const int64_t element = first + i, number = element / 4;
        const lab::Words counter{static_cast<uint32_t>(number), static_cast<uint32_t>(number >> 32),
                                 0, 0};
        out[i] = lab::philox4x32(counter, key)[static_cast<int>(element % 4)];
    }
}
