#include "../corpus.h"

__global__ void handover(int* data, int* ticket, int* seen) {
    data[blockIdx.x] = 1;
    __threadfence_block();
    if (atomicAdd(ticket, 1) == 1) *seen = data[1 - blockIdx.x];  // PLANTED BUG: race
}

int main() {
    handover<<<2, 1>>>(fresh<int>(2), zeros<int>(1), fresh<int>(1));
    cudaDeviceSynchronize();
}
