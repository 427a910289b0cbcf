#include "../corpus.h"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

void print_number(void* number) { printf("%d\n", *static_cast<int*>(number)); }

int main() {
    int *number = zeros<int>(1), *host = nullptr;
    cudaMallocHost(&host, sizeof(int));
    cudaStream_t first = nullptr, second = nullptr;
    cudaEvent_t start = nullptr, done = nullptr;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&start);
    cudaEventCreate(&done);

    cudaEventRecord(start);
    append<<<1, 1, 0, first>>>(number, 1);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    append<<<1, 1, 0, second>>>(number, 2);
    append<<<1, 1>>>(number, 3);  // the default stream waits for both, and they for it
    cudaMemcpyAsync(host, number, sizeof(int), cudaMemcpyDeviceToHost, first);
    cudaLaunchHostFunc(first, print_number, host);
    cudaEventRecord(done, first);
    cudaEventSynchronize(done);

    float milliseconds = -1;
    show(cudaEventElapsedTime(&milliseconds, start, done));
    printf("%d %d\n", *host, milliseconds >= 0);
}
