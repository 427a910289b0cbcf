#include <cuda_fp16.h>

#include "lab/grid.cuh"

__global__ void dot_kernel(half* out, const half* a, const half* b, int rows, int k) {
    const std::int64_t row = lab::global_index();
    if (row >= rows) return;
    float sum = 0;
    for (std::int64_t i = row * k; i < (row + 1) * k; ++i)
        sum += __half2float(a[i]) * __half2float(b[i]);
    out[row] = __float2half(sum / k);
}
