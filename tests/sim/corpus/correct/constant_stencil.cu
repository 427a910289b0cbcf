#include "../corpus.h"

constexpr int radius = 2;
__constant__ float taps[2 * radius + 1];
__constant__ const int edges[] = {7, 9};
__device__ const int width = 64;

__global__ void convolve(float* out, const float* in, int n) {
    __shared__ float tile[width + 2 * radius];
    for (int k = threadIdx.x; k < width + 2 * radius; k += width) {
        const int i = blockIdx.x * width + k - radius;
        tile[k] = i < 0 || i >= n ? static_cast<float>(edges[i >= n]) : in[i];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * radius; ++k) sum += taps[k] * tile[threadIdx.x + k];
    if (global_id() < n) out[global_id()] = sum;
}

int main() {
    const float host_taps[] = {1, -2, 3, -4, 5};
    cudaMemcpyToSymbol(taps, host_taps, sizeof host_taps);
    float* out = fresh<float>(150);
    convolve<<<3, 64>>>(out, sample<float>(150), 150);
    show(out, 150);
}
