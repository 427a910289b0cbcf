#include "lab/grid.cuh"

__global__ void alias_kernel(int* out, const float* u, int n, const float* own, const int* alias,
                             int classes) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float x = u[i] * static_cast<float>(classes);
    const int column = static_cast<int>(x);
    const float height = x - static_cast<float>(column);
    out[i] = height < own[column] ? column : alias[column];
}
