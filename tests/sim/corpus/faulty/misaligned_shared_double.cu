#include "../corpus.h"

__global__ void carve(double* out, int counts) {
    extern __shared__ int raw[];
    auto* sums = reinterpret_cast<double*>(raw + counts);
    sums[threadIdx.x] = 1;  // PLANTED BUG: misaligned "multiple of 8"
    __syncthreads();
    out[threadIdx.x] = sums[7 - threadIdx.x];
}

int main() {
    carve<<<1, 8, 256>>>(fresh<double>(8), 3);
    cudaDeviceSynchronize();
}
