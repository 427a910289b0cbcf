#include "../corpus.h"

__global__ void stride(int* data, int n) {
    for (int i = global_id(); i < n; i += 64) {
        data[i] += 1;
        __syncthreads();  // PLANTED BUG: barrier-divergence
    }
    return;  // NOLINT(readability-redundant-control-flow): this must not excuse the fault
}

int main() {
    stride<<<1, 64>>>(sample<int>(100), 100);
    cudaDeviceSynchronize();
}
