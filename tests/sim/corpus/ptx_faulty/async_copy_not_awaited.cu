#include <cuda_pipeline.h>

#include "../corpus.h"

__global__ void copy(const int* in, int* out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));
    __pipeline_commit();
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x];  // PLANTED BUG: race "asynchronous copy"
}

int main() { copy<<<1, 64>>>(sample<int>(64), fresh<int>(64)); }
