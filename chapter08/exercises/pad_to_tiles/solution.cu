#include <cuda_fp16.h>

#include "lab/grid.cuh"

__global__ void pad_kernel(half* out, const float* in, int rows, int columns) {
    const std::int64_t height = (rows + 15LL) / 16 * 16, width = (columns + 15LL) / 16 * 16;
    const std::int64_t i = lab::global_index();
    if (i >= height * width) return;
    const std::int64_t row = i / width, column = i % width;
    out[i] = __float2half(row < rows && column < columns ? in[row * columns + column] : 0);
}
