#include "../corpus.h"

__global__ void average(int* total, int count) {
    *total /= count;  // PLANTED BUG: crash "division by zero"
}

int main() {
    average<<<1, 1>>>(sample<int>(1), 0);
    cudaDeviceSynchronize();
}
