// Step 5: a thread moves 16 bytes at a time, so the copy takes an eighth of the instructions.
#pragma once

#include "step4_padding.cuh"

// A thread's share of a slab, on its way through registers.
class WideCopy {
  public:
    __device__ void fetch(const half* from, int64_t k) {
        for (int i = 0; i < packs; ++i)
            packs_[i] = *reinterpret_cast<const uint4*>(from + row(i) * k + column());
    }

    __device__ void put(PaddedSlab& slab) const {
        for (int i = 0; i < packs; ++i)
            *reinterpret_cast<uint4*>(&slab[row(i)][column()]) = packs_[i];
    }

  private:
    static constexpr int per_row = slab_depth / 8, rows_at_once = block_threads / per_row;
    static constexpr int packs = block_side / rows_at_once;

    // Eight lanes store at once, and so take two rows. Rows 4 apart share no bank: see step 4.
    __device__ static int row(int i) {
        const int turn = threadIdx.x / per_row;
        return i * rows_at_once + turn / 8 * 8 + turn % 8 / 2 + turn % 2 * 4;
    }
    __device__ static int column() { return threadIdx.x % per_row * 8; }

    uint4 packs_[packs];
};

__global__ void wide_loads_kernel(float* c, const half* a, const half* b, int64_t n, int64_t k) {
    __shared__ __align__(32) PaddedSlab a_slab;
    __shared__ __align__(32) PaddedSlab b_slab;
    WarpTiles tiles;
    WideCopy a_copy, b_copy;
    for (int64_t done = 0; done < k; done += slab_depth) {
        a_copy.fetch(rows_for(blockIdx.y, a, k) + done, k);
        b_copy.fetch(rows_for(blockIdx.x, b, k) + done, k);
        a_copy.put(a_slab);
        b_copy.put(b_slab);
        __syncthreads();  // the slabs are whole
        tiles.add_product(a_slab, b_slab);
        __syncthreads();  // and have been read
    }
    tiles.store(c, n);
}
