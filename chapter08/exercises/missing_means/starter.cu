#include "lab/grid.cuh"

__global__ void means_kernel(float* means, const float* table, int rows, int columns,
                             float fallback) {
    // TODO: walk down this thread's column.
}
