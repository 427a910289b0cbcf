#include "../corpus.h"

__global__ void broadcast(int* data) {
    if (threadIdx.x < 16) {
        const int mine = data[threadIdx.x];
        data[threadIdx.x] = __shfl_sync(~0U, mine, 0);  // PLANTED BUG: barrier-divergence "mask"
    }
}

int main() {
    broadcast<<<1, 32>>>(sample<int>(32));
    cudaDeviceSynchronize();
}
