#include "../corpus.h"

__global__ void share(int* out) {
    __shared__ int message, ready;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 64) {
        message = 42;
        __threadfence_block();
        atomicExch(&ready, 1);
    } else if (threadIdx.x < 32) {
        while (atomicOr(&ready, 0) == 0) continue;
        __threadfence_block();
        out[threadIdx.x] = message;
    }
}

int main() {
    int* out = fresh<int>(32);
    share<<<1, 96>>>(out);
    show(out, 32);
}
