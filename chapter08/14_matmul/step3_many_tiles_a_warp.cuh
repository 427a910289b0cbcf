// Step 3: a warp makes 4 x 2 tiles, so 6 fragments that it loads serve 8 products, not 3.
#pragma once

#include "tiles.cuh"

// A block's 2 x 4 warps make 128 x 128 of c.
constexpr int block_side = 128, block_threads = 256;

class WarpTiles {
  public:
    __device__ WarpTiles() {
        for (auto& row : sums_) {
            for (Sums& sums : row) wmma::fill_fragment(sums, 0);
        }
    }

    template <int pitch>
    __device__ void add_product(const half (&a_slab)[block_side][pitch],
                                const half (&b_slab)[block_side][pitch]) {
        // A fragment lives in registers only if its index is known, so these loops must be
        // unrolled.
#pragma unroll
        for (int depth = 0; depth < slab_depth; depth += 16) {
            PartOfB b_parts[across];
#pragma unroll
            for (int j = 0; j < across; ++j)
                wmma::load_matrix_sync(b_parts[j], &b_slab[left_ + 16 * j][depth], pitch);
#pragma unroll
            for (int i = 0; i < down; ++i) {
                PartOfA a_part;
                wmma::load_matrix_sync(a_part, &a_slab[top_ + 16 * i][depth], pitch);
#pragma unroll
                for (int j = 0; j < across; ++j)
                    wmma::mma_sync(sums_[i][j], a_part, b_parts[j], sums_[i][j]);
            }
        }
    }

    __device__ void store(float* c, int64_t n) const {
        float* corner = c + (int64_t{blockIdx.y} * block_side + top_) * n +
                        int64_t{blockIdx.x} * block_side + left_;
#pragma unroll
        for (int64_t i = 0; i < down * across; ++i) {
            wmma::store_matrix_sync(corner + 16 * (i / across * n + i % across),
                                    sums_[i / across][i % across], n, wmma::mem_row_major);
        }
    }

  private:
    static constexpr int down = 4, across = 2;

    int warp_ = threadIdx.x / lab::warp_size, top_ = warp_ / 4 * 16 * down,
        left_ = warp_ % 4 * 16 * across;
    Sums sums_[down][across];
};

// The first of the rows that this block needs.
__device__ inline const half* rows_for(unsigned block, const half* matrix, int64_t k) {
    return matrix + block * k * block_side;
}

// `pitch` is the distance between the slabs' rows.
template <int pitch = slab_depth>
__global__ void many_tiles_kernel(float* c, const half* a, const half* b, int64_t n, int64_t k) {
    __shared__ __align__(32) half a_slab[block_side][pitch];
    __shared__ __align__(32) half b_slab[block_side][pitch];
    WarpTiles tiles;
    for (int64_t done = 0; done < k; done += slab_depth) {
        stage_slab<block_threads>(a_slab, rows_for(blockIdx.y, a, k) + done, k);
        stage_slab<block_threads>(b_slab, rows_for(blockIdx.x, b, k) + done, k);
        __syncthreads();  // the slabs are whole
        tiles.add_product(a_slab, b_slab);
        __syncthreads();  // and have been read
    }
    tiles.store(c, n);
}
