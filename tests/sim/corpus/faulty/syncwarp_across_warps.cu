#include "../corpus.h"

__global__ void exchange(int* data) {
    __shared__ int tile[64];
    tile[threadIdx.x] = data[threadIdx.x];
    __syncwarp();
    data[threadIdx.x] = tile[threadIdx.x ^ 32];  // PLANTED BUG: race
}

int main() {
    exchange<<<1, 64>>>(sample<int>(64));
    cudaDeviceSynchronize();
}
