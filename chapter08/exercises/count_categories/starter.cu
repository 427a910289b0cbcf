#include "lab/grid.cuh"

// PLANTED BUG: one in each function.
__global__ void count_kernel(int* counts, const int* picks, int n) {
    const std::int64_t i = lab::global_index();
    if (i < n) ++counts[picks[i]];
}

void count_picks(int* counts, int categories, const int* picks, int n) {
    cudaMemset(counts, 0, categories);
    count_kernel<<<lab::blocks_for(n), lab::block_size>>>(counts, picks, n);
}
