#include "../corpus.h"

__global__ void fill(float* out) {
    auto* wide = reinterpret_cast<float4*>(out + 1);
    wide[threadIdx.x] = make_float4(1, 2, 3, 4);  // PLANTED BUG: misaligned "multiple of 16"
}

int main() {
    fill<<<1, 8>>>(fresh<float>(64));
    cudaDeviceSynchronize();
}
