#include "lab/grid.cuh"

__global__ void pick_kernel(int* out, const float* draws, int n, const float* cumulative,
                            int count) {
    // TODO
}
