#include "../corpus.h"

__global__ void stage(float* out, const float* in) {
    __shared__ float tile[64];
    const int i = global_id();
    tile[i] = in[i];  // PLANTED BUG: out-of-bounds "by threadIdx"
    __syncthreads();
    if (blockIdx.x == 0) out[i] = tile[63 - i];
}

int main() {
    stage<<<2, 64>>>(fresh<float>(128), sample<float>(128));
    cudaDeviceSynchronize();
}
