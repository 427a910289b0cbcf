#include "../corpus.h"

__device__ int f(int n) { return n ? f(n - 2) * n + 1 : 0; }  // PLANTED BUG: crash "recursion"

__global__ void measure(int* out, int n) { *out = f(n); }

int main() {
    measure<<<1, 1>>>(fresh<int>(1), 5);
    cudaDeviceSynchronize();
}
