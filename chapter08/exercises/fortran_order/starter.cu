#include "lab/grid.cuh"

// PLANTED BUGS: two, in this kernel.
__global__ void decode_kernel(int* out, const unsigned char* bytes, int rows, int columns) {
    const std::int64_t i = lab::global_index();
    if (i >= std::int64_t{rows} * columns) return;
    const std::int64_t row = i / columns, column = i % columns;
    const unsigned char* value = bytes + 2 * (row * columns + column);
    out[i] = value[0] << 8 | value[1];
}
