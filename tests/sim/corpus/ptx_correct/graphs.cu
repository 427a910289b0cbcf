#include "../corpus.h"

constexpr int n = 64;

__global__ void scale(int* values, int factor) { values[global_id()] *= factor; }
__global__ void add(int* to, const int* from) { to[global_id()] += from[global_id()]; }

cudaGraph_t capture_fork_and_join(int* a, int* b, cudaStream_t stream, int factor) {
    cudaStream_t side = nullptr;
    cudaEvent_t forked = nullptr, joined = nullptr;
    cudaStreamCreate(&side);
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(forked, stream);
    cudaStreamWaitEvent(side, forked);
    scale<<<1, n, 0, stream>>>(a, factor);
    scale<<<1, n, 0, side>>>(b, 3);
    cudaEventRecord(joined, side);
    cudaStreamWaitEvent(stream, joined);
    add<<<1, n, 0, stream>>>(a, b);
    cudaGraph_t graph = nullptr;
    show(cudaStreamEndCapture(stream, &graph));
    return graph;
}

cudaGraph_t build_fill_and_scale(int* values) {
    cudaGraph_t graph = nullptr;
    cudaGraphNode_t filled = nullptr, scaled = nullptr;
    cudaGraphCreate(&graph, 0);
    const cudaMemsetParams fill{values, 0, 7, sizeof(int), n / 2, 1};
    cudaGraphAddMemsetNode(&filled, graph, nullptr, 0, &fill);
    int factor = -2;
    void* arguments[] = {&values, &factor};
    const cudaKernelNodeParams launch{reinterpret_cast<void*>(scale), 1, n, 0, arguments, nullptr};
    cudaGraphAddKernelNode(&scaled, graph, &filled, 1, &launch);
    return graph;
}

int main() {
    int *a = sample<int>(n), *b = sample<int>(n);
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaGraph_t graph = capture_fork_and_join(a, b, stream, 2);
    show(a, n);  // nothing has run yet
    size_t nodes = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    std::printf("%zu nodes\n", nodes);

    cudaGraphExec_t ready = nullptr;
    cudaGraphInstantiate(&ready, graph);
    for (int round = 0; round < 2; ++round) cudaGraphLaunch(ready, stream);
    show(a, n);
    cudaGraphExecUpdateResultInfo outcome{};
    show(cudaGraphExecUpdate(ready, capture_fork_and_join(a, b, stream, 5), &outcome));
    cudaGraphLaunch(ready, stream);
    show(a, n);

    cudaGraphInstantiate(&ready, build_fill_and_scale(b));
    cudaGraphLaunch(ready, stream);
    show(b, n);

    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    show(cudaStreamSynchronize(stream));
    show(cudaStreamEndCapture(stream, &graph));
    cudaGetLastError();
}
