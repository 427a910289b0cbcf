#include <cuda_fp16.h>

#include "lab/grid.cuh"

__global__ void dot_kernel(half* out, const half* a, const half* b, int rows, int k) {
    const std::int64_t row = lab::global_index();
    if (row >= rows) return;
    half sum = 0;                                                               // PLANTED BUG
    for (std::int64_t i = row * k; i < (row + 1) * k; ++i) sum += a[i] * b[i];  // PLANTED BUG
    out[row] = sum / __int2half_rn(k);
}
