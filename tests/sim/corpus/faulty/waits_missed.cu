#include <atomic>

#include "../corpus.h"

__global__ void store(int* word) { *word = 1; }
__global__ void add(int* word) { atomicAdd_system(word, 1); }
__global__ void load(int* to, const int* from) { *to = *from; }
__global__ void load_copied(int* to, const int* from) {
    *to = *from;  // PLANTED BUG: race "cudaMemcpy may return before it has finished"
}
__global__ void load_rows(int* to, const int* from) {
    *to = from[2];  // PLANTED BUG: race "cudaMemcpy2DAsync writes element 2"
}
__global__ void store_early(int* word) {
    *word = 1;  // PLANTED BUG: race "cudaMallocAsync allocates"
}

cudaStream_t first, second;
cudaEvent_t start, stop;
int *managed, *pinned, seen;

void ignored_queries() {
    store<<<1, 1, 0, first>>>(managed);
    cudaEventRecord(stop, first);
    for (int i = 0; i < 3; ++i) cudaStreamQuery(first);
    for (int i = 0; i < 3; ++i) cudaEventQuery(stop);
    seen = *managed;  // PLANTED BUG: race "only if it has returned cudaSuccess"
    show(cudaStreamQuery(first));
    seen = *managed;  // PLANTED BUG: race "the host reads"
}

void calls_that_return_early() {
    cudaMemset(managed, 0, sizeof(int));
    seen = *managed;  // PLANTED BUG: race "cudaMemset may return before it has finished"
    load_copied<<<1, 1, 0, first>>>(fresh<int>(1), sample<int>(1));
}

void copies_of_pieces() {
    int* data = fresh<int>(1000);
    for (int i = 0; i < 1000; ++i) {
        cudaMemcpyAsync(data + i, pinned + i, sizeof(int), cudaMemcpyHostToDevice, first);
    }
    pinned[0] = 1;  // PLANTED BUG: race "cudaMemcpyAsync reads element 0"
    cudaDeviceSynchronize();
    cudaMemcpy2DAsync(data, 8, pinned, 4, 4, 2, cudaMemcpyHostToDevice, first);
    load<<<1, 1, 0, second>>>(managed, data + 1);  // between the rows
    load_rows<<<1, 1, 0, second>>>(managed, data);
}

void first_of_two_readers() {
    cudaMemcpyAsync(fresh<int>(4), pinned, 16, cudaMemcpyHostToDevice, first);
    cudaMemcpyAsync(fresh<int>(1), pinned + 1, 4, cudaMemcpyHostToDevice, second);
    cudaStreamSynchronize(second);
    pinned[1] = 1;  // PLANTED BUG: race "cudaMemcpyAsync reads element 1"
}

void memory_in_stream_order() {
    int* word = nullptr;
    cudaMallocAsync(&word, sizeof(int), first);
    store_early<<<1, 1, 0, second>>>(word);
    cudaFreeAsync(word, first);  // PLANTED BUG: race "cudaFreeAsync frees"
    cudaMallocAsync(&word, sizeof(int), first);
    store<<<1, 1, 0, first>>>(word);
    cudaFree(word);  // PLANTED BUG: race "cudaFree does not wait"
}

void time_read_early() {
    float time = 0;
    cudaEventRecord(start, first);
    store<<<1, 1, 0, first>>>(managed);
    cudaEventRecord(stop, first);
    cudaEventSynchronize(start);
    cudaEventElapsedTime(&time, start, stop);  // PLANTED BUG: race "before its event has happened"
    cudaDeviceSynchronize();
    cudaEventRecord(stop);
    cudaEventElapsedTime(&time, start, stop);  // PLANTED BUG: race "before its event has happened"
}

void host_atomics() {
    auto& word = *reinterpret_cast<std::atomic<int>*>(managed);
    store<<<1, 1, 0, first>>>(managed);
    word.fetch_add(1);                      // PLANTED BUG: race "the host atomically updates"
    word.store(2);                          // PLANTED BUG: race
    word.compare_exchange_strong(seen, 3);  // PLANTED BUG: race
    cudaDeviceSynchronize();
    add<<<1, 1, 0, first>>>(managed);
    seen = *managed;  // PLANTED BUG: race "atomically updates"
    cudaDeviceSynchronize();
    word.compare_exchange_strong(seen, 3);  // too late to excuse that read
}

void wrong_calls() {
    cudaFree(pinned);             // PLANTED BUG: wrong-address-space "needs cudaFreeHost"
    cudaFreeHost(fresh<int>(1));  // PLANTED BUG: wrong-address-space "needs cudaFree"
    cudaFree(&managed);           // PLANTED BUG: wrong-address-space "not its address"
    const auto free_it = [](void* data) {
        cudaFree(data);  // PLANTED BUG: invalid-launch "cudaErrorNotPermitted"
    };
    cudaLaunchHostFunc(first, free_it, managed);
}

int main() {
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaMallocManaged(&managed, sizeof(int));
    cudaMallocHost(&pinned, 1000 * sizeof(int));
    cudaMemset(pinned, 0, 1000 * sizeof(int));
    for (const auto mistake :
         {ignored_queries, calls_that_return_early, copies_of_pieces, first_of_two_readers,
          memory_in_stream_order, time_read_early, host_atomics, wrong_calls}) {
        mistake();
        cudaDeviceSynchronize();
    }
}
