#include "../corpus.h"

__global__ void staged(float* out) {
    __shared__ float tile[1000];
    tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[0];
}

int main() {
    cudaDeviceProp device{};
    show(cudaGetDeviceProperties(&device, 0));
    printf("%d %d %d %d %zu %zu\n", device.warpSize, device.maxThreadsPerBlock,
           device.maxThreadsDim[2], device.maxGridSize[1], device.sharedMemPerBlock,
           device.totalConstMem);
    int count = 0, blocks = 0, block_size = 0;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    cudaFuncAttributes attributes{};
    cudaFuncGetAttributes(&attributes, staged);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, staged, 256, 0);
    printf("%d %zu %d\n", count == device.multiProcessorCount, attributes.sharedSizeBytes,
           blocks * 256 == device.maxThreadsPerMultiProcessor);
    cudaOccupancyMaxPotentialBlockSize(&blocks, &block_size, staged, 0, 512);
    printf("%d %d\n", block_size,
           blocks * block_size == count * device.maxThreadsPerMultiProcessor);
}
