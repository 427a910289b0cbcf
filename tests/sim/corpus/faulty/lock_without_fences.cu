#include "../corpus.h"

__global__ void count(int* total, int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    *total += 1;  // PLANTED BUG: race "an atomic alone orders nothing"
    atomicExch(lock, 0);
}

int main() {
    count<<<4, 1>>>(zeros<int>(1), zeros<int>(1));
    cudaDeviceSynchronize();
}
