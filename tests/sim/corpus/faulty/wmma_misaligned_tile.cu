#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    load_matrix_sync(fa, a + 8, 32);  // PLANTED BUG: misaligned "no multiple of 32"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
