#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    load_matrix_sync(fa, a + threadIdx.x * 16, 16);  // PLANTED BUG: barrier-divergence "differ"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
