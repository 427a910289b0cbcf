// Step 2: four warps need each tile of a, and four each tile of b. So the block fetches them once,
// into shared memory.
#pragma once

#include "tiles.cuh"

__global__ void shared_memory_kernel(float* c, const half* a, const half* b, int64_t n, int64_t k) {
    __shared__ __align__(32) half a_slab[64][slab_depth];
    __shared__ __align__(32) half b_slab[64][slab_depth];
    const int warp = threadIdx.x / lab::warp_size, row = warp / 4 * 16, column = warp % 4 * 16;
    const int64_t top = blockIdx.y * int64_t{64}, left = blockIdx.x * int64_t{64};
    PartOfA a_part;
    PartOfB b_part;
    Sums sums;
    wmma::fill_fragment(sums, 0);
    for (int64_t done = 0; done < k; done += slab_depth) {
        stage_slab<512>(a_slab, a + top * k + done, k);
        stage_slab<512>(b_slab, b + left * k + done, k);
        __syncthreads();  // the slabs are whole
        for (int depth = 0; depth < slab_depth; depth += 16) {
            wmma::load_matrix_sync(a_part, &a_slab[row][depth], slab_depth);
            wmma::load_matrix_sync(b_part, &b_slab[column][depth], slab_depth);
            wmma::mma_sync(sums, a_part, b_part, sums);
        }
        __syncthreads();  // and have been read, before the next ones overwrite them
    }
    wmma::store_matrix_sync(c + (top + row) * n + left + column, sums, n, wmma::mem_row_major);
}
