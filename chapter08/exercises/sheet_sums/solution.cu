#include "lab/grid.cuh"

// A thread sums one line, of `length` values that lie `stride` apart.
__global__ void sum_kernel(int* data, int lines, int length, std::int64_t stride) {
    const std::int64_t i = lab::global_index();
    if (i >= lines) return;
    int* line = data + i / stride * length * stride + i % stride;
    for (int k = 1; k < length; ++k) line[k * stride] += line[(k - 1) * stride];
}

void sum_sheets(int* data, int sheets, int rows, int columns) {
    const int across = sheets * rows, down = sheets * columns;
    sum_kernel<<<lab::blocks_for(across), lab::block_size>>>(data, across, columns, 1);
    sum_kernel<<<lab::blocks_for(down), lab::block_size>>>(data, down, rows, columns);
}
