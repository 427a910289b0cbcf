#include "../corpus.h"

__global__ void mark(int* out) { *out = 1; }

// CUDA 12 calls these invalid configurations, and CUDA 13 invalid values.
void show_refused() { puts(cudaGetLastError() != cudaSuccess ? "refused" : "accepted"); }

int main() {
    int* out = zeros<int>(1);
    mark<<<1, 1025>>>(out);
    show(cudaDeviceSynchronize());
    show_refused();
    mark<<<dim3(1, 65536), 1>>>(out);
    show_refused();
    mark<<<1, dim3(1, 1, 65)>>>(out);
    show_refused();
    show(out, 1);
    mark<<<1, 1>>>(out);
    show_refused();
    show(out, 1);
}
