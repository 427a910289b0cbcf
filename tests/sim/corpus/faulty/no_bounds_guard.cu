#include "../corpus.h"

__global__ void twice(float* out) {
    out[global_id()] = 2;  // PLANTED BUG: out-of-bounds "bounds guard"
}

int main() {
    twice<<<4, 256>>>(fresh<float>(1000));
    cudaDeviceSynchronize();
}
