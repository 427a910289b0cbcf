#include "../corpus.h"

__global__ void meet(int* data) {
    __syncwarp(0xffff);  // PLANTED BUG: barrier-divergence "leaves it out"
    data[threadIdx.x] = 1;
}

int main() {
    meet<<<1, 32>>>(fresh<int>(32));
    cudaDeviceSynchronize();
}
