#include "lab/grid.cuh"

__global__ void alias_kernel(int* out, const float* u, int n, const float* own, const int* alias,
                             int classes) {
    // TODO: find this draw's column, and its height in it.
}
