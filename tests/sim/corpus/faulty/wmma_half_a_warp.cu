#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    load_matrix_sync(fa, a, 16);  // PLANTED BUG: barrier-divergence "only 16 lanes"
}

int main() {
    tile<<<1, 48>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
