#include "../corpus.h"

__global__ void twice(float* out, const float* in) {
    out[global_id()] = 2 * in[global_id()];  // PLANTED BUG: uninitialized-read "cudaMemcpy"
}

int main() {
    twice<<<2, 32>>>(fresh<float>(64), fresh<float>(64));
    cudaDeviceSynchronize();
}
