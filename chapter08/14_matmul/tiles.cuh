// What the ladder's steps share. Each makes c = a times b transposed, in FP16 with FP32 sums, so
// the rows of both run along k. Each size is a multiple of its tile's: ladder.cuh pads them.
#pragma once

#include "../../common/lab/grid.cuh"
#include "../../common/lab/tensor_cores.cuh"

namespace wmma = nvcuda::wmma;
using std::int64_t;

using PartOfA = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using PartOfB = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

// How much of k a block holds in shared memory at a time.
constexpr int slab_depth = 32;

// The block copies a slab, a value at a time. `from` is its corner, in a matrix whose rows are k
// long.
template <int threads, int rows, int pitch>
__device__ void stage_slab(half (&slab)[rows][pitch], const half* from, int64_t k) {
    const int column = threadIdx.x % slab_depth;
#pragma unroll
    for (int first = 0; first < rows; first += threads / slab_depth) {
        const int row = first + threadIdx.x / slab_depth;
        slab[row][column] = from[row * k + column];
    }
}
