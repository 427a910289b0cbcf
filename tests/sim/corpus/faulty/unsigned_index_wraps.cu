#include "../corpus.h"

__global__ void shift(int* out, const int* in) {
    out[threadIdx.x] = in[threadIdx.x - 1];  // PLANTED BUG: out-of-bounds "wrapped around"
}

int main() {
    shift<<<1, 32>>>(fresh<int>(32), sample<int>(32));
    cudaDeviceSynchronize();
}
