#include "lab/grid.cuh"

__global__ void scan_kernel(int* data, int n, int* totals) {
    __shared__ int sums[256];
    const std::int64_t i = lab::global_index();
    const unsigned t = threadIdx.x;
    sums[t] = i < n ? data[i] : 0;
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        __syncthreads();
        const int earlier = t >= distance ? sums[t - distance] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n) data[i] = sums[t];
    if (t == blockDim.x - 1) totals[blockIdx.x] = sums[t];
}
