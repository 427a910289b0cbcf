#include "lab/grid.cuh"

using std::int64_t;

__global__ void eye_kernel(float* out, int64_t rows, int64_t columns, int64_t offset) {
    const int64_t i = lab::global_index();
    if (i >= rows * columns) return;
    const int64_t row = i / columns, column = i % columns;
    out[i] = column - row == offset ? 1.0f : 0.0f;
}
