#include <future>
#include <thread>

#include "../corpus.h"

struct Job {
    int* pinned = nullptr;
    std::promise<void> done;
};

void finish(void* erased) {
    Job& job = *static_cast<Job*>(erased);
    std::thread([&] { ++job.pinned[1]; }).join();
    job.done.set_value();
}

int main() {
    Job job;
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaMallocHost(&job.pinned, 2 * sizeof(int));
    cudaMemcpyAsync(job.pinned, sample<int>(2), 2 * sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, finish, &job);
    job.done.get_future().wait();
    std::printf("%d %d\n", job.pinned[0], job.pinned[1]);
    cudaStreamSynchronize(stream);
}
