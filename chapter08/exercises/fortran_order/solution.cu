#include "lab/grid.cuh"

__global__ void decode_kernel(int* out, const unsigned char* bytes, int rows, int columns) {
    const std::int64_t i = lab::global_index();
    if (i >= std::int64_t{rows} * columns) return;
    const std::int64_t row = i / columns, column = i % columns;
    const unsigned char* value = bytes + 2 * (column * rows + row);
    out[i] = static_cast<std::int16_t>(value[0] << 8 | value[1]);
}
