#include "../corpus.h"

__device__ int paths(int steps) {
    if (steps < 2) return 1;
    return paths(steps - 1) + paths(steps % 2);  // PLANTED BUG: crash "overflows a GPU's stack"
}

__global__ void count(int* out, int steps) { *out = paths(steps); }

int main() {
    count<<<1, 1>>>(fresh<int>(1), 500);
    cudaDeviceSynchronize();
}
