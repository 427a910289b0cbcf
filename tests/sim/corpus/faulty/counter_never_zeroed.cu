#include "../corpus.h"

__global__ void count(int* total) {
    atomicAdd(total, 1);  // PLANTED BUG: uninitialized-read "cudaMemset"
}

int main() {
    count<<<2, 32>>>(fresh<int>(1));
    cudaDeviceSynchronize();
}
