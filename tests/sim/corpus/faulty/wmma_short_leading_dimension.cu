#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    Sum sum{};
    store_matrix_sync(c, sum, 8, mem_row_major);  // PLANTED BUG: out-of-bounds "less than"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
