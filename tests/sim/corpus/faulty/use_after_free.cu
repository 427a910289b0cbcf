#include "../corpus.h"

__global__ void fill(int* out) {
    out[threadIdx.x] = 1;  // PLANTED BUG: use-after-free "freed at"
}

int main() {
    int* out = fresh<int>(32);
    cudaFree(out);
    fresh<int>(32);
    fill<<<1, 32>>>(out);
    cudaDeviceSynchronize();
}
