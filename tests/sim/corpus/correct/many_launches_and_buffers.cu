#include "../corpus.h"

__global__ void step(int* to, const int* from) {
    to[threadIdx.x] = from[(threadIdx.x + 1) % 8] + 1;
}

int main() {
    int* current = sample<int>(8);
    for (int round = 0; round < 2000; ++round) {
        int* next = fresh<int>(8);
        step<<<1, 8>>>(next, current);
        cudaFree(current);
        current = next;
    }
    show(current, 8);
    show(cudaDeviceReset());
    show(sample<int>(2), 2);
}
