#include "../corpus.h"

__global__ void fill(int* out, int columns) {
    const unsigned column = threadIdx.x, row = threadIdx.y;
    out[column * columns + row] = 1;  // PLANTED BUG: out-of-bounds "not swapped"
}

int main() {
    fill<<<1, dim3(16, 4)>>>(fresh<int>(64), 16);
    cudaDeviceSynchronize();
}
