#include "../corpus.h"

__device__ int counter = 5;

__global__ void store(int* word, int value) { *word = value; }
__global__ void offer(int* best) { atomicMax_system(best, static_cast<int>(threadIdx.x)); }
__global__ void count() { ++counter; }

void poll(cudaStream_t stream, int* word) {
    cudaEvent_t start = nullptr, stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start, stream);
    for (int round = 0; round < 6; ++round) {
        float time = 0;
        store<<<1, 1, 0, stream>>>(word, round);
        cudaEventRecord(stop, stream);
        while (round % 3 == 0 && cudaStreamQuery(stream) == cudaErrorNotReady) continue;
        while (round % 3 == 1 && cudaEventQuery(stop) != cudaSuccess) continue;
        while (cudaEventElapsedTime(&time, start, stop) == cudaErrorNotReady) continue;
        printf("%d ", *word);
    }
    cudaStreamSynchronize(stream);
    show(cudaStreamQuery(stream));
}

void share_a_word_with_a_kernel(int* best) {
    *best = 0;
    offer<<<1, 32>>>(best);
    for (int seen = *best; !__sync_bool_compare_and_swap(best, seen, 100);) seen = *best;
    __atomic_fetch_add(best, 1, __ATOMIC_SEQ_CST);
    cudaDeviceSynchronize();
    printf("%d\n", *best);
}

void calls_that_wait(cudaStream_t stream, int* word) {
    int* pinned = nullptr;
    cudaMallocHost(&pinned, 2 * sizeof(int));
    cudaMemset(pinned, 1, sizeof(int));
    cudaMemcpyAsync(pinned + 1, pinned, sizeof(int), cudaMemcpyHostToHost, stream);
    printf("%x ", pinned[1]);
    store<<<1, 1>>>(word, 7);
    sample<int>(1);  // its copy waits for the kernel
    printf("%d\n", *word);
}

void hand_a_buffer_over(cudaStream_t stream) {
    int* word = nullptr;
    cudaEvent_t made = nullptr;
    cudaEventCreateWithFlags(&made, cudaEventDisableTiming);
    cudaMallocAsync(&word, sizeof(int), stream);
    cudaEventRecord(made, stream);
    cudaStreamWaitEvent(nullptr, made);
    store<<<1, 1>>>(word, 8);
    show(word, 1);
    show(cudaFreeAsync(word, nullptr));
}

void wrong_flags() {
    void* data = nullptr;
    cudaStream_t stream = nullptr;
    cudaEvent_t event = nullptr;
    show(cudaMallocManaged(&data, 0));
    show(cudaMallocManaged(&data, 4, 0));
    show(cudaHostAlloc(&data, 4, 64));
    show(cudaStreamCreateWithFlags(&stream, 2));
    show(cudaEventCreateWithFlags(&event, 64));
    show(cudaGetLastError());
}

void reset() {
    int value = 0;
    cudaFuncAttributes attributes{};
    cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    count<<<1, 1>>>();
    cudaDeviceReset();
    cudaMemcpyFromSymbol(&value, counter, sizeof value);
    cudaFuncGetAttributes(&attributes, count);
    printf("%d %d\n", value, attributes.maxDynamicSharedSizeBytes);
}

int main() {
    int* word = nullptr;
    cudaStream_t stream = nullptr;
    cudaMallocManaged(&word, sizeof(int));
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    poll(stream, word);
    share_a_word_with_a_kernel(word);
    calls_that_wait(stream, word);
    hand_a_buffer_over(stream);
    wrong_flags();
    reset();
}
