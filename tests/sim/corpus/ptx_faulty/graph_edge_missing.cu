#include "../corpus.h"

__global__ void increment(int* values) {
    values[global_id()] += 1;  // PLANTED BUG: race
}

int main() {
    int* values = zeros<int>(32);
    void* arguments[] = {&values};
    const cudaKernelNodeParams launch{reinterpret_cast<void*>(increment), 1, 32, 0, arguments};
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t first = nullptr, second = nullptr;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&first, graph, nullptr, 0, &launch);
    cudaGraphAddKernelNode(&second, graph, nullptr, 0, &launch);
    cudaGraphExec_t ready = nullptr;
    cudaGraphInstantiate(&ready, graph);
    cudaGraphLaunch(ready, nullptr);
    cudaDeviceSynchronize();
}
