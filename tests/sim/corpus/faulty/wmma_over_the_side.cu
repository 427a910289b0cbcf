#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    Sum sum{};
    store_matrix_sync(c + 16, sum, 24, mem_row_major);  // PLANTED BUG: out-of-bounds "16 to 31"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(16 * 24), sample<half>(1024));
    cudaDeviceSynchronize();
}
