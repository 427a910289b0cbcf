#include "../corpus.h"

__global__ void split(int* data) {
    if (threadIdx.x < 32) {
        data[threadIdx.x] = 1;
        __syncthreads();  // PLANTED BUG: barrier-divergence "different barriers"
    } else {
        __syncthreads();
        data[threadIdx.x] = 2;
    }
}

int main() {
    split<<<1, 64>>>(fresh<int>(64));
    cudaDeviceSynchronize();
}
