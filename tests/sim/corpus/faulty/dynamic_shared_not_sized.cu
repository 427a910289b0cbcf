#include "../corpus.h"

__global__ void stage(float* out) {
    extern __shared__ float tile[];
    out[threadIdx.x] = tile[threadIdx.x] = 1;  // PLANTED BUG: out-of-bounds "third argument"
}

int main() {
    stage<<<1, 64, 64>>>(fresh<float>(64));
    cudaDeviceSynchronize();
}
