// A matrix product on tensor cores, for any shape, layout and precision.
//
// WMMA wants whole, aligned tiles. So each tile goes by way of shared memory, where ordinary
// guarded loads make it whole with zeros.
#pragma once

#include "../../common/lab/grid.cuh"
#include "../../common/lab/product_shape.cuh"
#include "../../common/lab/tensor.cuh"
#include "../../common/lab/tensor_cores.cuh"

namespace wmma = nvcuda::wmma;
using std::int64_t;

// A matrix as it lies in memory, row after row.
template <class T>
struct Matrix {
    const T* data;
    int64_t rows, columns;
};

// The warp copies the tile whose corner is at (top, left). Past the matrix's edge it writes zeros,
// which add nothing to a sum.
template <int rows, int columns, class T>
__device__ void stage_tile(T* tile, const Matrix<T>& matrix, int64_t top, int64_t left) {
    for (int i = threadIdx.x; i < rows * columns; i += lab::warp_size) {
        const int64_t row = top + i / columns, column = left + i % columns;
        const bool inside = row < matrix.rows && column < matrix.columns;
        tile[i] = inside ? matrix.data[row * matrix.columns + column] : T(0);
    }
}

// Read column by column, a matrix is its own transpose. So transposing moves no data.
template <bool transposed>
using LayoutFor = std::conditional_t<transposed, wmma::col_major, wmma::row_major>;

// A block is one warp, and makes one 16 x 16 tile of c.
template <class Precision, bool transpose_a, bool transpose_b, class T, class Sum>
__global__ void any_shape_kernel(Sum* c, Matrix<T> a, Matrix<T> b, lab::ProductShape shape) {
    if constexpr (Precision::compiles) {
        using Element = typename Precision::Element;
        constexpr int depth = Precision::depth;
        __shared__ __align__(32) T a_tile[16 * depth];
        __shared__ __align__(32) T b_tile[16 * depth];
        __shared__ __align__(32) Sum c_tile[16 * 16];
        wmma::fragment<wmma::matrix_a, 16, 16, depth, Element, LayoutFor<transpose_a>> a_part;
        wmma::fragment<wmma::matrix_b, 16, 16, depth, Element, LayoutFor<transpose_b>> b_part;
        wmma::fragment<wmma::accumulator, 16, 16, depth, Sum> sum;

        const int64_t across = (shape.n + 15) / 16;
        const int64_t top = blockIdx.x / across * 16, left = blockIdx.x % across * 16;
        wmma::fill_fragment(sum, 0);  // which is the whole answer if k is 0
        for (int64_t done = 0; done < shape.k; done += depth) {
            transpose_a ? stage_tile<depth, 16>(a_tile, a, done, top)
                        : stage_tile<16, depth>(a_tile, a, top, done);
            transpose_b ? stage_tile<16, depth>(b_tile, b, left, done)
                        : stage_tile<depth, 16>(b_tile, b, done, left);
            __syncwarp();  // both tiles are whole
            wmma::load_matrix_sync(a_part, a_tile, transpose_a ? 16 : depth);
            wmma::load_matrix_sync(b_part, b_tile, transpose_b ? depth : 16);
            __syncwarp();  // and have been read, before the next ones overwrite them
            if constexpr (std::is_same_v<Precision,
                                         lab::Tf32>) {  // or the core would cut them short
                for (float& x : a_part.x) x = Precision::rounded(x);
                for (float& x : b_part.x) x = Precision::rounded(x);
            }
            wmma::mma_sync(sum, a_part, b_part, sum);
        }

        wmma::store_matrix_sync(c_tile, sum, 16, wmma::mem_row_major);
        __syncwarp();  // a lane reads what other lanes stored
        for (int i = threadIdx.x; i < 16 * 16; i += lab::warp_size) {
            const int64_t row = top + i / 16, column = left + i % 16;
            if (row < shape.m && column < shape.n) c[row * shape.n + column] = c_tile[i];
        }
    }
}

// Which of the two matrices to use transposed.
struct Transpose {
    bool a = false, b = false;
};

inline lab::ProductShape shape_of_product(const lab::Shape& a, const lab::Shape& b,
                                          Transpose transpose) {
    const std::string what = "matmul: " + lab::to_string(a) + (transpose.a ? " transposed" : "") +
                             " times " + lab::to_string(b) + (transpose.b ? " transposed" : "");
    if (a.size() != 2 || b.size() != 2)
        throw std::invalid_argument(what + ": both must be matrices");
    const int64_t k = a[!transpose.a], k_of_b = b[transpose.b];
    if (k != k_of_b) {
        throw std::invalid_argument(what + ": " + std::to_string(k) + " columns do not match " +
                                    std::to_string(k_of_b) + " rows");
    }
    return {a[transpose.a], b[!transpose.b], k};
}

// `c` has room for m x n sums.
template <class Precision, class T = typename Precision::Stored,
          class Sum = typename Precision::Sum>
void matmul_into(Sum* c, const lab::Tensor<T>& a, const lab::Tensor<T>& b,
                 Transpose transpose = {}) {
    static_assert(std::is_same_v<T, typename Precision::Stored> &&
                      std::is_same_v<Sum, typename Precision::Sum>,
                  "the matrices must hold the precision's Stored type, and c its Sum type");
    const lab::ProductShape shape = shape_of_product(a.shape(), b.shape(), transpose);
    if (std::is_integral_v<Sum> && shape.k >= 131'072) {  // as lab 13 found
        throw std::length_error("matmul: from K = 131072 on, a sum of INT8 products can overflow");
    }
    void (*kernels[2][2])(Sum*, Matrix<T>, Matrix<T>, lab::ProductShape) = {
        {any_shape_kernel<Precision, false, false>, any_shape_kernel<Precision, false, true>},
        {any_shape_kernel<Precision, true, false>, any_shape_kernel<Precision, true, true>}};
    const auto kernel = kernels[transpose.a][transpose.b];
    lab::require_tensor_cores<Precision>(kernel);
    if (lab::element_count({shape.m, shape.n}, sizeof(Sum)) == 0) return;

    const auto view = [](const lab::Tensor<T>& x) {
        return Matrix<T>{x.data(), x.shape()[0], x.shape()[1]};
    };
    const unsigned tiles = lab::blocks_for((shape.m + 15) / 16 * ((shape.n + 15) / 16), 1);
    kernel<<<tiles, lab::warp_size>>>(c, view(a), view(b), shape);
    lab::check_launch("any_shape_kernel");
}

template <class Precision, class T>
auto matmul(const lab::Tensor<T>& a, const lab::Tensor<T>& b, Transpose transpose = {}) {
    const lab::ProductShape shape = shape_of_product(a.shape(), b.shape(), transpose);
    lab::Tensor<typename Precision::Sum> c({shape.m, shape.n});
    matmul_into<Precision>(c.data(), a, b, transpose);
    return c;
}
