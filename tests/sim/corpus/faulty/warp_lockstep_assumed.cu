#include "../corpus.h"

__global__ void sum(int* out, const int* in) {
    __shared__ volatile int tile[64];
    const unsigned t = threadIdx.x;
    tile[t] = in[t];
    tile[t + 32] = 0;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        tile[t] = tile[t] + tile[t + step];  // PLANTED BUG: race "__syncwarp"
    }
    if (t == 0) *out = tile[0];
}

int main() {
    sum<<<1, 32>>>(fresh<int>(1), sample<int>(32));
    cudaDeviceSynchronize();
}
