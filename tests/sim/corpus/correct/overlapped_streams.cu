#include "../corpus.h"

__global__ void twice(int* data) { data[global_id()] *= 2; }

int main() {
    constexpr int chunk = 128, bytes = chunk * sizeof(int);
    int *host = nullptr, *data = fresh<int>(3 * chunk);
    cudaMallocHost(&host, 3 * bytes);
    cudaStream_t streams[3];
    for (int s = 0; s < 3; ++s) {
        int *from = host + s * chunk, *on_device = data + s * chunk;
        for (int i = 0; i < chunk; ++i) from[i] = s + i;  // while earlier chunks are under way
        cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking);
        cudaMemcpyAsync(on_device, from, bytes, cudaMemcpyHostToDevice, streams[s]);
        twice<<<2, 64, 0, streams[s]>>>(on_device);
        cudaMemcpyAsync(from, on_device, bytes, cudaMemcpyDeviceToHost, streams[s]);
    }
    for (int s = 0; s < 3; ++s) {
        while (cudaStreamQuery(streams[s]) == cudaErrorNotReady) continue;
        printf("%d\n", host[s * chunk + 100]);
        cudaStreamDestroy(streams[s]);
    }
}
