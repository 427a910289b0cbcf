#include "lab/grid.cuh"

using std::int64_t;

__global__ void eye_kernel(float* out, int64_t rows, int64_t columns, int64_t offset) {
    // TODO
}
