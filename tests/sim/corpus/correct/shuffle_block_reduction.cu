#include "../corpus.h"

__device__ int warp_sum(int value) {
    for (int by = warpSize / 2; by > 0; by /= 2) value += __shfl_down_sync(~0U, value, by);
    return value;
}

__global__ void sum(int* out, const int* in) {
    __shared__ int partial[32];
    const unsigned lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    const int mine = warp_sum(in[global_id()]);
    if (lane == 0) partial[warp] = mine;
    __syncthreads();
    if (warp == 0) {
        const int total = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0);
        if (lane == 0) partial[0] = total;  // the other lanes have read by now
    }
    __syncthreads();
    if (threadIdx.x == 77) atomicAdd(out, partial[0]);
}

int main() {
    int* out = zeros<int>(1);
    sum<<<5, 256>>>(out, sample<int>(1280));
    show(out, 1);
}
