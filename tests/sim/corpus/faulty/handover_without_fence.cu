#include "../corpus.h"

__global__ void last_block_sums(int* parts, unsigned* done, int* total) {
    parts[blockIdx.x] = 1;
    if (atomicInc(done, gridDim.x) != gridDim.x - 1) return;
    int sum = 0;
    for (unsigned b = 0; b < gridDim.x; ++b) sum += parts[b];  // PLANTED BUG: race "__threadfence"
    *total = sum;
}

int main() {
    last_block_sums<<<8, 1>>>(fresh<int>(8), zeros<unsigned>(1), fresh<int>(1));
    cudaDeviceSynchronize();
}
