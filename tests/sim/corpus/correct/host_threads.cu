#include <atomic>
#include <memory>
#include <thread>

#include "../corpus.h"

__global__ void twice(int* data) { data[threadIdx.x] *= 2; }

int main() {
    int* data = sample<int>(128);
    const auto done = std::make_shared<std::atomic<int>>(0);
    std::vector<std::thread> workers;
    workers.reserve(4);
    for (int part = 0; part < 128; part += 32) {
        workers.emplace_back([=] {
            twice<<<1, 32, 0, cudaStreamPerThread>>>(data + part);
            *done += cudaStreamSynchronize(cudaStreamPerThread) == cudaSuccess;
        });
    }
    for (std::thread& worker : workers) worker.join();
    show(data, 128);
    printf("%d\n", done->load());
}
