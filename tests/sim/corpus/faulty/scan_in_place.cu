#include "../corpus.h"

__global__ void scan(int* data) {
    __shared__ int tile[64];
    const unsigned t = threadIdx.x;
    tile[t] = data[t];
    for (unsigned step = 1; step < 64; step *= 2) {
        __syncthreads();
        if (t >= step) tile[t] += tile[t - step];  // PLANTED BUG: race "__syncthreads()"
    }
    data[t] = tile[t];
}

int main() {
    scan<<<1, 64>>>(sample<int>(64));
    cudaDeviceSynchronize();
}
