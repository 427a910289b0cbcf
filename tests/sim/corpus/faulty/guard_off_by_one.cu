#include "../corpus.h"

__global__ void copy(float* out, const float* in, int n) {
    const int i = global_id();
    if (i <= n) out[i] = in[i];  // PLANTED BUG: out-of-bounds "element 100 "
}

int main() {
    copy<<<1, 128>>>(fresh<float>(128), sample<float>(100), 100);
    cudaDeviceSynchronize();
}
