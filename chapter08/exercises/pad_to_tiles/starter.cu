#include <cuda_fp16.h>

#include "lab/grid.cuh"

__global__ void pad_kernel(half* out, const float* in, int rows, int columns) {
    // TODO: write this thread's element of `out`.
}
