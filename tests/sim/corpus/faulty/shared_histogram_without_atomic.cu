#include "../corpus.h"

__global__ void histogram(int* out, const int* in) {
    __shared__ int bins[64];
    bins[threadIdx.x] = 0;
    __syncthreads();
    bins[in[threadIdx.x] % 8]++;  // PLANTED BUG: race "atomicAdd"
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}

int main() {
    histogram<<<1, 64>>>(fresh<int>(64), sample<int>(64));
    cudaDeviceSynchronize();
}
