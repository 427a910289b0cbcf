#include "../corpus.h"

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
    int* data = nullptr;
    cudaMallocManaged(&data, 32 * sizeof(int));
    fill<<<1, 32>>>(data);
    printf("%d\n", data[5]);  // PLANTED BUG: race "cudaDeviceSynchronize"
    cudaDeviceSynchronize();
}
