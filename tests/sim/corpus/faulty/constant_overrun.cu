#include "../corpus.h"

__constant__ float taps[3] = {1, 2, 1};

__global__ void apply(float* out) {
    out[threadIdx.x] = taps[threadIdx.x];  // PLANTED BUG: out-of-bounds "`taps`"
}

int main() {
    apply<<<1, 4>>>(fresh<float>(4));
    cudaDeviceSynchronize();
}
