#include "../corpus.h"

__global__ void number(int* values) { values[global_id()] = global_id(); }

__global__ void peek(const int* values, int* out) {
    *out = values[3];  // PLANTED BUG: use-after-free
}

int main() {
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    int* values = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&values, 32 * sizeof(int), stream);
    number<<<1, 32, 0, stream>>>(values);
    cudaFreeAsync(values, stream);
    cudaGraph_t graph = nullptr;
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExec_t ready = nullptr;
    cudaGraphInstantiate(&ready, graph);

    // Each launch has the memory anew, but only while it runs.
    for (int round = 0; round < 3; ++round) cudaGraphLaunch(ready, stream);
    peek<<<1, 1, 0, stream>>>(values, fresh<int>(1));
    cudaDeviceSynchronize();
}
