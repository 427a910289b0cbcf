// Step 1: a warp makes one tile of c, straight from global memory.
#pragma once

#include "tiles.cuh"

// A block's 16 warps make 64 x 64 of c.
__global__ void a_tile_a_warp_kernel(float* c, const half* a, const half* b, int64_t n, int64_t k) {
    const int64_t warp = threadIdx.x / lab::warp_size;
    const int64_t row = blockIdx.y * int64_t{64} + warp / 4 * 16,
                  column = blockIdx.x * int64_t{64} + warp % 4 * 16;
    PartOfA a_part;
    PartOfB b_part;
    Sums sums;
    wmma::fill_fragment(sums, 0);
    for (int64_t done = 0; done < k; done += 16) {
        wmma::load_matrix_sync(a_part, a + row * k + done, k);
        wmma::load_matrix_sync(b_part, b + column * k + done, k);
        wmma::mma_sync(sums, a_part, b_part, sums);
    }
    wmma::store_matrix_sync(c + row * n + column, sums, n, wmma::mem_row_major);
}
