#include "../wmma.h"

__global__ void tile(float* c, const half* a) {
    const auto* pairs = reinterpret_cast<const half2*>(a + 1);
    c[threadIdx.x] = __low2float(pairs[threadIdx.x]);  // PLANTED BUG: misaligned "4-byte"
}

int main() {
    tile<<<1, 32>>>(zeros<float>(1024), sample<half>(1024));
    cudaDeviceSynchronize();
}
