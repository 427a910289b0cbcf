// Two ways to transpose a matrix. Run it with --predict.
#include <cstdio>

constexpr int n = 1024, tile = 32;

__global__ void directly(const float* in, float* out) {
    const int x = blockIdx.x * tile + threadIdx.x, y = blockIdx.y * tile + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

__global__ void through_a_tile(const float* in, float* out) {
    __shared__ float staged[tile][tile + 1];
    const int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * tile, top = blockIdx.y * tile;
    staged[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    out[(left + y) * n + top + x] = staged[x][y];
}

int main() {
    float *in = nullptr, *out = nullptr;
    constexpr size_t bytes = sizeof(float) * n * n;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);

    const dim3 grid(n / tile, n / tile), block(tile, tile);
    directly<<<grid, block>>>(in, out);
    through_a_tile<<<grid, block>>>(in, out);
    const cudaError_t status = cudaDeviceSynchronize();
    std::printf("%s\n", cudaGetErrorString(status));
    cudaFree(in);
    cudaFree(out);
    return status == cudaSuccess ? 0 : 1;
}
