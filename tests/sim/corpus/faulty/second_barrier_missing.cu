#include "../corpus.h"

__global__ void rotate_sum(int* out, const int* in) {
    __shared__ int tile[64];
    int total = 0;
    for (int round = 0; round < 4; ++round) {
        tile[threadIdx.x] = in[round * 64 + threadIdx.x];
        __syncthreads();
        total += tile[(threadIdx.x + 33) % 64];  // PLANTED BUG: race "next round"
    }
    out[threadIdx.x] = total;
}

int main() {
    rotate_sum<<<1, 64>>>(fresh<int>(64), sample<int>(256));
    cudaDeviceSynchronize();
}
