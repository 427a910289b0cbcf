#include "../corpus.h"

__global__ void reverse(int* data) {
    __shared__ int tile[128];
    tile[threadIdx.x] = data[threadIdx.x];
    data[threadIdx.x] = tile[127 - threadIdx.x];  // PLANTED BUG: race "__syncthreads()"
}

int main() {
    reverse<<<1, 128>>>(sample<int>(128));
    cudaDeviceSynchronize();
}
