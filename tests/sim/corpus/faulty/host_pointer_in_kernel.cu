#include "../corpus.h"

__global__ void twice(float* data) {
    data[threadIdx.x] *= 2;  // PLANTED BUG: wrong-address-space "host memory"
}

int main() {
    std::vector<float> host(32, 1);
    twice<<<1, 32>>>(host.data());
    cudaDeviceSynchronize();
}
