#include "../corpus.h"

__global__ void difference(int* out, const int* in) {
    const int i = global_id();
    out[i] = in[i] - in[i - 1];  // PLANTED BUG: out-of-bounds "element -1 "
}

int main() {
    difference<<<2, 32>>>(fresh<int>(64), sample<int>(64));
    cudaDeviceSynchronize();
}
