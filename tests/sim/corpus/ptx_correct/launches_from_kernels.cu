#include "../corpus.h"

constexpr int n = 128;

// NOLINTBEGIN(modernize-use-nullptr): Clang writes a 0 of its own into each launch
// Each level adds to its own part, and then hands each half of it to a child.
__global__ void descend(int* values, int level) {
    values[threadIdx.x] += level * static_cast<int>(threadIdx.x);
    __syncthreads();
    const unsigned half = blockDim.x / 2;
    if (threadIdx.x >= 2 || half < 16) return;
    descend<<<1, half, 0, cudaStreamFireAndForget>>>(values + threadIdx.x * half, level + 1);
}

__global__ void negate(int* values) { values[global_id()] = -values[global_id()]; }

__global__ void start(int* values, int* status) {
    negate<<<1, n, 0, cudaStreamTailLaunch>>>(values);
    descend<<<1, n>>>(values, 1);
    negate<<<1, 2048>>>(values);
    *status = cudaGetLastError();
}
// NOLINTEND(modernize-use-nullptr)

int main() {
    int *values = sample<int>(n), *status = fresh<int>(1);
    start<<<1, 1>>>(values, status);
    show(values, n);
    show(status, 1);
}
