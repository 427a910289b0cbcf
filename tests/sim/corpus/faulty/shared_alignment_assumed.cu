#include "../corpus.h"

__global__ void stage(const float4* in, float* out) {
    __shared__ int count;
    __shared__ float tile[4];
    count = 1;
    reinterpret_cast<float4*>(tile)[0] = *in;  // PLANTED BUG: misaligned "does not start at"
    *out = tile[count];
}

int main() {
    stage<<<1, 1>>>(zeros<float4>(1), fresh<float>(1));
    cudaDeviceSynchronize();
}
