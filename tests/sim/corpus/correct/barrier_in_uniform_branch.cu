#include "../corpus.h"

__global__ void maybe_reverse(int* data) {
    __shared__ int tile[64];
    if (blockIdx.x % 2 == 1) {
        tile[threadIdx.x] = data[global_id()];
        __syncthreads();
        data[global_id()] = tile[63 - threadIdx.x];
    }
}

int main() {
    int* data = sample<int>(256);
    maybe_reverse<<<4, 64>>>(data);
    show(data, 256);
}
