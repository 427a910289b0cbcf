#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    if (threadIdx.x < 16) load_matrix_sync(fa, a, 16);  // PLANTED BUG: barrier-divergence "waits"
    __syncthreads();
}

int main() {
    tile<<<1, 64>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
