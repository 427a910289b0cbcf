#include <mma.h>

using namespace nvcuda;

__device__ void stage(half* tile, const half* matrix, int rows, int columns, long long top,
                      long long left) {
    for (int i = threadIdx.x; i < 256; i += 32) {
        const long long row = top + i / 16, column = left + i % 16;
        tile[i] = row < rows && column < columns ? matrix[row * columns + column] : half(0);
    }
}

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    __shared__ __align__(32) half a_copy[256];
    __shared__ __align__(32) half b_copy[256];
    __shared__ __align__(32) float out_copy[256];
    const long long top = blockIdx.y * 16LL, left = blockIdx.x * 16LL;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_tile;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0);
    for (long long done = 0; done < k; done += 16) {
        stage(a_copy, a, m, k, top, done);
        stage(b_copy, b, k, n, done, left);
        __syncwarp();  // the copies are whole
        wmma::load_matrix_sync(a_tile, a_copy, 16);
        wmma::load_matrix_sync(b_tile, b_copy, 16);
        __syncwarp();  // and have been read
        wmma::mma_sync(sum, a_tile, b_tile, sum);
    }
    wmma::store_matrix_sync(out_copy, sum, 16, wmma::mem_row_major);
    __syncwarp();  // the result is whole
    for (int i = threadIdx.x; i < 256; i += 32) {
        const long long row = top + i / 16, column = left + i % 16;
        if (row < m && column < n) out[row * n + column] = out_copy[i];
    }
}
