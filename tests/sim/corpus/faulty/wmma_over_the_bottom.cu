#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    A fa;
    const half* rows = a + blockIdx.x * 16 * 32;
    load_matrix_sync(fa, rows, 32);  // PLANTED BUG: out-of-bounds "rows 16 to 31"
}

int main() {
    tile<<<2, 32>>>(zeros<float>(1024), sample<half>(24 * 32));
    cudaDeviceSynchronize();
}
