#include "../corpus.h"

__host__ __device__ int twice(int x) { return 2 * x; }

__global__ void apply(int (*function)(int), int* out) {
    *out = function(21);  // PLANTED BUG: wrong-address-space "pointer that the host took"
}

int main() {
    apply<<<1, 1>>>(twice, fresh<int>(1));
    cudaDeviceSynchronize();
}
