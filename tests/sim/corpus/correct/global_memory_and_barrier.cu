#include "../corpus.h"

__global__ void rotate(int* data) {
    for (int round = 0; round < 3; ++round) {
        const int next = data[blockIdx.x * 96 + (threadIdx.x + 1) % 96];
        __syncthreads();
        data[global_id()] = next;
        __syncthreads();
    }
}

int main() {
    int* data = sample<int>(192);
    rotate<<<2, 96>>>(data);
    show(data, 192);
}
