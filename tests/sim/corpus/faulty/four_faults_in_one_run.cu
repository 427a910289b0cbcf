#include "../corpus.h"

__global__ void overrun(int* out) {
    out[threadIdx.x] = 1;  // PLANTED BUG: out-of-bounds
}
__global__ void garbage(int* out, const int* in) {
    out[threadIdx.x] = in[threadIdx.x];  // PLANTED BUG: uninitialized-read
}
__global__ void collide(int* out) {
    __shared__ unsigned winner;
    winner = threadIdx.x;  // PLANTED BUG: race
    __syncthreads();
    out[threadIdx.x] = winner;
}
__global__ void diverge() {
    if (threadIdx.x % 2 == 0) __syncthreads();  // PLANTED BUG: barrier-divergence
}

int main() {
    garbage<<<1, 64>>>(fresh<int>(64), fresh<int>(64));
    collide<<<1, 64>>>(fresh<int>(64));
    diverge<<<1, 64>>>();
    overrun<<<1, 64>>>(fresh<int>(60));
    cudaDeviceSynchronize();
}
