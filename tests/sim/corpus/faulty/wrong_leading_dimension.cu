#include "../corpus.h"

__global__ void fill(int* out, int rows) {
    out[threadIdx.y * rows + threadIdx.x] = threadIdx.y;  // PLANTED BUG: race "leading dimension"
}

int main() {
    fill<<<1, dim3(16, 4)>>>(fresh<int>(64), 4);
    cudaDeviceSynchronize();
}
