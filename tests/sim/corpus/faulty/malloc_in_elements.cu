#include "../corpus.h"

__global__ void fill(float* out, int n) {
    if (global_id() < n) out[global_id()] = 1;  // PLANTED BUG: out-of-bounds "counts bytes"
}

int main() {
    const int n = 100000;
    float* out = nullptr;
    cudaMalloc(&out, n);
    fill<<<(n + 255) / 256, 256>>>(out, n);
    cudaDeviceSynchronize();
}
