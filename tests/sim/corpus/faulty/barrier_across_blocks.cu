#include "../corpus.h"

__global__ void reverse(int* out, int* scratch) {
    scratch[global_id()] = global_id();
    __syncthreads();
    out[global_id()] = scratch[127 - global_id()];  // PLANTED BUG: race "any order"
}

int main() {
    reverse<<<2, 64>>>(fresh<int>(128), zeros<int>(128));
    cudaDeviceSynchronize();
}
