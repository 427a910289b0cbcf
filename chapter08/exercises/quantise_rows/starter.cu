#include "lab/grid.cuh"

__global__ void quantise_kernel(signed char* codes, float* steps, const float* in, int rows,
                                int columns) {
    // TODO: find this row's step, and then its codes.
}
