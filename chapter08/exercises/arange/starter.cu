#include "lab/grid.cuh"

__global__ void arange_kernel(float* out, float start, float step, std::int64_t n) {
    // TODO
}
