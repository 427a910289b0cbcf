#include "../corpus.h"

__global__ void fill(int* out) {
    out[threadIdx.x] = global_id();  // PLANTED BUG: race "local index"
}

int main() {
    fill<<<4, 64>>>(fresh<int>(256));
    cudaDeviceSynchronize();
}
