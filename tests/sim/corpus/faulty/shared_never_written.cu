#include "../corpus.h"

__global__ void sum(float* out, const float* in, int n) {
    __shared__ float tile[64];
    if (global_id() < n) tile[threadIdx.x] = in[global_id()];
    __syncthreads();
    if (threadIdx.x != 0) return;
    float total = 0;
    for (int k = 0; k < 64; ++k) total += tile[k];  // PLANTED BUG: uninitialized-read "garbage"
    out[blockIdx.x] = total;
}

int main() {
    sum<<<2, 64>>>(fresh<float>(2), sample<float>(100), 100);
    cudaDeviceSynchronize();
}
