#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    c[threadIdx.x] = __half2float(a[threadIdx.x + 1]);  // PLANTED BUG: out-of-bounds "element 32"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(32));
    cudaDeviceSynchronize();
}
