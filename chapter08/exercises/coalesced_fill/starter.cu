#include "lab/grid.cuh"

// PLANTED BUG, of speed only.
__global__ void table_kernel(int* out, int rows, int columns) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && column < columns) out[row * columns + column] = 100 * row + column;
}

void fill_table(int* out, int rows, int columns) {
    const dim3 block(32, 8);
    const dim3 grid(lab::blocks_for(rows, block.x), lab::blocks_for(columns, block.y));
    table_kernel<<<grid, block>>>(out, rows, columns);
}
