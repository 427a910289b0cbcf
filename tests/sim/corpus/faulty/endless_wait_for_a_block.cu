// Far more blocks than any GPU holds at once, each waiting for all the others.
#include "../corpus.h"

__global__ void meet(unsigned* arrived) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) continue;  // PLANTED BUG: timeout "0 of 100,000"
}

int main() {
    meet<<<100000, 1>>>(zeros<unsigned>(1));
    cudaDeviceSynchronize();
}
