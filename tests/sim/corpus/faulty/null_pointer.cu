#include "../corpus.h"

__global__ void fill(int* out) {
    out[threadIdx.x] = 1;  // PLANTED BUG: out-of-bounds "null pointer"
}

int main() {
    fill<<<1, 32>>>(nullptr);
    cudaDeviceSynchronize();
}
