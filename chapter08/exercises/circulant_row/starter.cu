#include "lab/grid.cuh"

__global__ void row_kernel(int* row, const int* covariance, int n) {
    // TODO: write this thread's entry.
}
