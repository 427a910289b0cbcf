#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    B fb;
    Sum sum;
    load_matrix_sync(fa, a, 16);
    load_matrix_sync(fb, a, 16);
    mma_sync(sum, fa, fb, sum);  // PLANTED BUG: uninitialized-read "fill_fragment"
    store_matrix_sync(c, sum, 16, mem_row_major);
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
