#include "../corpus.h"

__device__ float first(float4 v) { return v.x; }

__global__ void heads(float* out, const float4* in) {
    out[threadIdx.x] = first(in[threadIdx.x]);  // PLANTED BUG: out-of-bounds "16 bytes"
}

int main() {
    heads<<<1, 9>>>(fresh<float>(9), zeros<float4>(8));
    cudaDeviceSynchronize();
}
