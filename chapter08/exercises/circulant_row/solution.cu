#include "lab/grid.cuh"

__global__ void row_kernel(int* row, const int* covariance, int n) {
    const std::int64_t k = lab::global_index(), length = 2 * std::int64_t{n};
    if (k < length) row[k] = covariance[min(k, length - k)];
}
