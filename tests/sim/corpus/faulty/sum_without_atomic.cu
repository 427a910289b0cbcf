#include "../corpus.h"

__global__ void sum(float* total, const float* in) {
    *total += in[global_id()];  // PLANTED BUG: race "atomicAdd"
}

int main() {
    sum<<<4, 64>>>(zeros<float>(1), sample<float>(256));
    cudaDeviceSynchronize();
}
