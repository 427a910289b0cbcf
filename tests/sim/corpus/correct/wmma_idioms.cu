// A scaled product with a bias, as such kernels are commonly written.
#include <mma.h>

#include "../corpus.h"

using namespace nvcuda;
using Sum = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

__device__ void scale(Sum& sum, float factor) {
    for (int i = 0; i < sum.num_elements; ++i) sum.x[i] *= factor;
}

__global__ void gemm(float* c, const half* a, const half* b, const float* bias, int m, int k) {
    extern __shared__ float staged[];
    const int warp = threadIdx.y, row = (blockIdx.x * blockDim.y + warp) * 16;
    if (row >= m) return;  // a whole warp

    Sum sums[2] = {}, row_of_bias, by_hand;
    for (float& x : by_hand.x) x = 1;
    for (int done = 0; done < k; done += 16) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
        wmma::load_matrix_sync(fa, a + row * k + done, k);
        for (int j = 0; j < 2; ++j) {
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
            wmma::load_matrix_sync(fb, b + done * 32 + 16 * j, 32);
            wmma::mma_sync(sums[j], fa, fb, sums[j]);
        }
    }
    float* own = staged + warp * 16 * 36;
    for (int j = 0; j < 2; ++j) {
        Sum copy = sums[j];
        scale(copy, 0.5f);
        wmma::load_matrix_sync(row_of_bias, bias + 16 * j, 0, wmma::mem_row_major);
        for (int i = 0; i < copy.num_elements; ++i) copy.x[i] += row_of_bias.x[i] + by_hand.x[i];
        wmma::store_matrix_sync(own + 16 * j, copy, 36, wmma::mem_row_major);
    }
    __syncwarp();
    for (int r = 0; r < 16; ++r) c[(row + r) * 32 + threadIdx.x] = own[r * 36 + threadIdx.x];
}

int main() {
    float* c = fresh<float>(48 * 32);
    gemm<<<2, dim3(32, 2), 2 * 16 * 36 * sizeof(float)>>>(
        c, sample<half>(48 * 64), sample<half>(64 * 32), sample<float>(32), 48, 64);
    show(c, 48 * 32);
}
