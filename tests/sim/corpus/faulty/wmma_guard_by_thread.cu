#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    if (threadIdx.x >= 16) return;
    A fa;
    load_matrix_sync(fa, a, 16);  // PLANTED BUG: barrier-divergence "has left the kernel"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
