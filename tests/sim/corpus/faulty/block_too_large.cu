#include "../corpus.h"

__global__ void fill(int* out) { out[threadIdx.y * blockDim.x + threadIdx.x] = 1; }

int main() {
    fill<<<1, dim3(64, 64)>>>(fresh<int>(4096));  // PLANTED BUG: invalid-launch "4,096 threads"
    show(cudaDeviceSynchronize());
}
