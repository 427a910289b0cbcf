#include "../corpus.h"

__global__ void count(int* out) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, 1);
    if (threadIdx.x == 0) *out = total;  // PLANTED BUG: race "atomically"
}

int main() {
    count<<<1, 64>>>(fresh<int>(1));
    cudaDeviceSynchronize();
}
