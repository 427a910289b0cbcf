#include "lab/grid.cuh"

__global__ void scan_kernel(int* data, int n, int* totals) {
    // TODO: load this block's elements into shared memory, scan them, and store them.
}
