#include "../corpus.h"

__global__ void twice(int* data, int n) {
    if (global_id() < n) {
        data[global_id()] *= 2;
        __syncthreads();  // PLANTED BUG: barrier-divergence "out of the branch"
    }
}

int main() {
    twice<<<1, 128>>>(sample<int>(100), 100);
    cudaDeviceSynchronize();
}
