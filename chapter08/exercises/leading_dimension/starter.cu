#include <mma.h>

using namespace nvcuda;

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    const long long top = blockIdx.y * 16LL, left = blockIdx.x * 16LL;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_tile;  // PLANTED BUG
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0);
    for (long long done = 0; done < k; done += 16) {
        wmma::load_matrix_sync(a_tile, a + top * k + done, k);
        wmma::load_matrix_sync(b_tile, b + done * n + left, n);  // PLANTED BUG
        wmma::mma_sync(sum, a_tile, b_tile, sum);
    }
    wmma::store_matrix_sync(out + top * n + left, sum, m, wmma::mem_row_major);  // PLANTED BUG
}
