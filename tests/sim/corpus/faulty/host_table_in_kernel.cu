#include "../corpus.h"

const float table[4] = {1, 2, 3, 4};

__global__ void copy(float* out, const float* in) {
    out[threadIdx.x] = in[threadIdx.x];  // PLANTED BUG: wrong-address-space
}

int main() {
    copy<<<1, 4>>>(fresh<float>(4), table);
    cudaDeviceSynchronize();
}
