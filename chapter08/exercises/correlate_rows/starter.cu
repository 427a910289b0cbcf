#include "lab/grid.cuh"

__global__ void correlate_kernel(float* x, int rows, const float* mean, const float* factor,
                                 int d) {
    // TODO: replace this thread's row.
}
