#include "../corpus.h"

__global__ void histogram(unsigned* out, const unsigned char* in, int n) {
    __shared__ unsigned bins[16];
    if (threadIdx.x < 16) bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = global_id(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[in[i] % 16], 1);
    __syncthreads();
    if (threadIdx.x < 16) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

int main() {
    auto* out = zeros<unsigned>(16);
    histogram<<<3, 64>>>(out, sample<unsigned char>(50000), 50000);
    show(out, 16);
}
