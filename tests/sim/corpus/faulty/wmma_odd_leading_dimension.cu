#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    load_matrix_sync(fa, a, 20);  // PLANTED BUG: misaligned "20, is no multiple of 8"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
