#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    __shared__ __align__(32) half staged[256];
    for (int i = threadIdx.x; i < 256; i += 32) staged[i] = a[i];
    A fa;
    load_matrix_sync(fa, staged, 16);  // PLANTED BUG: race "256 elements of 2 bytes"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
