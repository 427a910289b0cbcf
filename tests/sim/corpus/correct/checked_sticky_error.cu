#include "../corpus.h"

__global__ void give_up() { __trap(); }

int main() {
    int* data = fresh<int>(1);
    give_up<<<1, 1>>>();
    show(cudaDeviceSynchronize());
    show(cudaGetLastError());
    show(cudaMemset(data, 0, sizeof(int)));
    show(cudaMalloc(&data, sizeof(int)));
    cudaFree(data);
}
