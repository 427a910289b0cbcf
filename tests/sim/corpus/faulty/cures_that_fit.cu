// Mistakes that look like more common ones, and need a cure of their own.
#include "../corpus.h"

__global__ void update_spelt_out(int* total) {
    total[0] = threadIdx.x + total[0];  // PLANTED BUG: race "atomicAdd"
}

__global__ void rows_too_short() {
    __shared__ int tile[4][15];
    tile[threadIdx.y][threadIdx.x] = global_id();  // PLANTED BUG: out-of-bounds "too short"
}

__global__ void pairs_without_a_tail(float* out) {
    float2* pairs = reinterpret_cast<float2*>(out);
    pairs[threadIdx.x] = make_float2(1, 2);  // PLANTED BUG: out-of-bounds "last, partial"
}

__global__ void fill(int* out) {
    out[threadIdx.x] = 1;  // PLANTED BUG: out-of-bounds "past the end of `middle`"
}

int main() {
    update_spelt_out<<<1, 32>>>(zeros<int>(1));
    rows_too_short<<<1, dim3(16, 4)>>>();
    pairs_without_a_tail<<<1, 4>>>(fresh<float>(7));
    int *first, *middle, *last;
    if (cudaMalloc(&first, 256) || cudaMalloc(&middle, 64) || cudaMalloc(&last, 256)) return 1;
    fill<<<1, 20>>>(middle);
    cudaDeviceSynchronize();
}
