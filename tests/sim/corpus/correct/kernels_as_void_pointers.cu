#include "../corpus.h"

__global__ void __launch_bounds__(128) add(int* out, double amount) { out[threadIdx.x] += amount; }

int main() {
    int* out = zeros<int>(4);
    double amount = 3;
    void* arguments[] = {static_cast<void*>(&out), &amount};
    cudaLaunchKernel((void*)add, 1, 4, arguments, 0, nullptr);
    cudaLaunchKernel(reinterpret_cast<const void*>(&add), 1, 2, arguments, 0, nullptr);
    show(out, 4);

    cudaFuncAttributes attributes{};
    int blocks = 0, has_peer = -1;
    cudaFuncGetAttributes(&attributes, (const void*)add);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (void*)add, 128, 0);
    cudaDeviceCanAccessPeer(&has_peer, 0, 0);
    std::printf("%d %zu %d %d\n", attributes.maxThreadsPerBlock, attributes.localSizeBytes,
                blocks > 0, has_peer);
}
