#include "../corpus.h"

__global__ void copy(int* out, const int* in) {
    out[global_id()] = in[global_id()];  // PLANTED BUG: out-of-bounds "the same goes for"
}

int main() {
    int* in = sample<int>(60);
    int* out = fresh<int>(60);
    copy<<<1, 64>>>(out, in);
    cudaDeviceSynchronize();
}
