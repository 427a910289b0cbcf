#include <cassert>

#include "../corpus.h"

__global__ void demand(const int* in) {
    assert(in[threadIdx.x] < 50);  // PLANTED BUG: crash "in[threadIdx.x] < 50"
}

int main() {
    demand<<<1, 32>>>(sample<int>(32));
    cudaDeviceSynchronize();
}
