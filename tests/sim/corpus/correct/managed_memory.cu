#include "../corpus.h"

__managed__ int total = 3;

__global__ void add_up(int* data, const char* digits) {
    data[threadIdx.x] += digits[threadIdx.x] - '0';
    atomicAdd(&total, data[threadIdx.x]);
}

int main() {
    int* data = nullptr;
    char* digits = nullptr;
    cudaMallocManaged(&data, 8 * sizeof(int));
    cudaMallocManaged(&digits, 16);
    memset(data, 0, 8 * sizeof(int));
    snprintf(digits, 16, "%d", 31415926);  // a write that no hook sees
    data[2] = 100;
    total *= 2;
    add_up<<<1, 8>>>(data, digits);
    cudaDeviceSynchronize();
    printf("%d %d\n", total, data[2]);
    show(cudaFree(data));
}
