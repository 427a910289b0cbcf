#include "../corpus.h"

__device__ unsigned finished = 0;

__global__ void sum(int* total, int* parts, const int* in) {
    __shared__ bool is_last;
    parts[global_id()] = in[global_id()] * 2;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicAdd(&finished, 1) == gridDim.x - 1;
    __syncthreads();
    if (!is_last) return;
    __threadfence();
    for (unsigned b = 0; b < gridDim.x; ++b) atomicAdd(total, parts[b * blockDim.x + threadIdx.x]);
    if (threadIdx.x == 0) finished = 0;
}

int main() {
    int* total = zeros<int>(1);
    for (int run = 0; run < 2; ++run) sum<<<9, 64>>>(total, fresh<int>(576), sample<int>(576));
    show(total, 1);
}
