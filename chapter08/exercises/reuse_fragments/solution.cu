#include <mma.h>

using namespace nvcuda;

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    const long long top = blockIdx.y * 32LL, left = blockIdx.x * 32LL;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_tiles[2];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_tiles[2];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
    for (auto& sum : sums) wmma::fill_fragment(sum, 0);
    for (long long done = 0; done < k; done += 16) {
        for (long long i = 0; i < 2; ++i) {
            wmma::load_matrix_sync(a_tiles[i], a + (top + 16 * i) * k + done, k);
            wmma::load_matrix_sync(b_tiles[i], b + done * n + left + 16 * i, n);
        }
        for (int t = 0; t < 4; ++t)
            wmma::mma_sync(sums[t], a_tiles[t / 2], b_tiles[t % 2], sums[t]);
    }
    for (long long t = 0; t < 4; ++t) {
        float* corner = out + (top + t / 2 * 16) * n + left + t % 2 * 16;
        wmma::store_matrix_sync(corner, sums[t], n, wmma::mem_row_major);
    }
}
