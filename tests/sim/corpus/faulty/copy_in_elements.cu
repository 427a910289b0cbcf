#include "../corpus.h"

__global__ void twice(float* data) {
    data[global_id()] *= 2;  // PLANTED BUG: uninitialized-read "sizeof"
}

int main() {
    const std::vector<float> host(64, 1);
    float* data = fresh<float>(64);
    cudaMemcpy(data, host.data(), host.size(), cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
