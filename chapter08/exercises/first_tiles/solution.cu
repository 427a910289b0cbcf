#include <mma.h>

using namespace nvcuda;

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    const long long warp = (1LL * blockIdx.x * blockDim.x + threadIdx.x) / 32;
    const long long top = warp / (n / 16) * 16, left = warp % (n / 16) * 16;
    if (top >= m) return;  // the whole warp does

    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_tile;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0);
    for (long long done = 0; done < k; done += 16) {
        wmma::load_matrix_sync(a_tile, a + top * k + done, k);
        wmma::load_matrix_sync(b_tile, b + done * n + left, n);
        wmma::mma_sync(sum, a_tile, b_tile, sum);
    }
    wmma::store_matrix_sync(out + top * n + left, sum, n, wmma::mem_row_major);
}
