#include "../corpus.h"

__global__ void stage(float* out) {
    __shared__ float fixed[8192];
    fixed[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = fixed[31 - threadIdx.x];
}

int main() {
    stage<<<1, 32, 20000>>>(fresh<float>(32));  // PLANTED BUG: invalid-launch "16,384"
    cudaDeviceSynchronize();
}
