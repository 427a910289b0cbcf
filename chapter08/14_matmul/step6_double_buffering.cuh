// Step 6: ask for the next slabs before multiplying these. A thread waits for a load only when it
// uses the value, so the tensor cores work while memory answers.
#pragma once

#include "step5_wide_loads.cuh"

__global__ void double_buffering_kernel(float* c, const half* a, const half* b, int64_t n,
                                        int64_t k) {
    __shared__ __align__(32) PaddedSlab a_slabs[2];
    __shared__ __align__(32) PaddedSlab b_slabs[2];
    WarpTiles tiles;
    WideCopy a_copy, b_copy;
    const auto fetch = [&](int64_t from) {
        a_copy.fetch(rows_for(blockIdx.y, a, k) + from, k);
        b_copy.fetch(rows_for(blockIdx.x, b, k) + from, k);
    };

    if (k > 0) fetch(0);
    for (int64_t done = 0; done < k; done += slab_depth) {
        const int turn = done / slab_depth % 2;
        a_copy.put(a_slabs[turn]);
        b_copy.put(b_slabs[turn]);
        // One barrier will do. A warp that runs ahead writes the other pair of slabs, and cannot
        // come back to this pair until all have reached the next barrier.
        __syncthreads();
        if (done + slab_depth < k) fetch(done + slab_depth);
        tiles.add_product(a_slabs[turn], b_slabs[turn]);
    }
    tiles.store(c, n);
}
