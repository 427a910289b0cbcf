#include "../corpus.h"

__global__ void histogram(int* bins, const int* in) {
    atomicAdd(&bins[in[global_id()]], 1);  // PLANTED BUG: out-of-bounds "atomically"
}

int main() {
    histogram<<<1, 128>>>(zeros<int>(100), sample<int>(128));
    cudaDeviceSynchronize();
}
