#include "../corpus.h"

__device__ int table[32];

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
    fill<<<1, 32>>>(table);  // PLANTED BUG: wrong-address-space "cudaGetSymbolAddress"
    cudaDeviceSynchronize();
}
