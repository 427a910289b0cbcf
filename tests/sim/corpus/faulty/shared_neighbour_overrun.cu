#include "../corpus.h"

__global__ void difference(int* out, const int* in) {
    __shared__ int tile[64];
    const unsigned t = threadIdx.x;
    tile[t] = in[t];
    __syncthreads();
    out[t] = tile[t + 1] - tile[t];  // PLANTED BUG: out-of-bounds "one past the end"
}

int main() {
    difference<<<1, 64>>>(fresh<int>(64), sample<int>(64));
    cudaDeviceSynchronize();
}
