#include "../corpus.h"

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

__global__ void twice(int* data) {
    data[threadIdx.x] *= 2;  // PLANTED BUG: race "cudaStreamWaitEvent"
}

int main() {
    int* data = zeros<int>(32);
    cudaStream_t first = nullptr, second = nullptr;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    fill<<<1, 32, 0, first>>>(data);
    twice<<<1, 32, 0, second>>>(data);
    cudaDeviceSynchronize();
}
