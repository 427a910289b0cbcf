#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "../corpus.h"

#pragma nv_diag_suppress static_var_with_dynamic_init

constexpr int threads = 64, rounds = 5, n = threads * rounds;

// Each block waits for the one before it, and adds to its total.
__global__ void hand_on(int* totals, int* flags) {
    using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
    const int block = static_cast<int>(blockIdx.x);
    while (block > 0 && Flag(flags[block - 1]).load(cuda::memory_order_acquire) == 0) continue;
    totals[block] = block + (block > 0 ? totals[block - 1] : 0);
    Flag(flags[block]).store(1, cuda::memory_order_release);
}

__global__ void count_in_block(const int* in, int* out) {
    __shared__ int largest;
    if (threadIdx.x == 0) largest = 0;
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_block>(largest).fetch_max(in[global_id()] + blockIdx.x,
                                                                       cuda::memory_order_relaxed);
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = largest;
}

__global__ void reverse_after_barrier(const int* in, int* out) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ alignas(16) int tile[threads];
    const auto block = cooperative_groups::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, threads);
    block.sync();
    for (int round = 0; round < rounds; ++round) {
        cuda::memcpy_async(block, tile, in + round * threads, sizeof tile, barrier);
        barrier.arrive_and_wait();
        out[round * threads + threadIdx.x] = tile[threads - 1 - threadIdx.x];
        barrier.wait(barrier.arrive());
    }
}

__global__ void reverse_in_pipeline(const int* in, int* out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int tiles[2][threads];
    const auto block = cooperative_groups::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int round = 0, fetched = 0; round < rounds; ++round) {
        for (; fetched < rounds && fetched < round + 2; ++fetched) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % 2], in + fetched * threads, sizeof tiles[0],
                               pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        out[round * threads + threadIdx.x] = -tiles[round % 2][threads - 1 - threadIdx.x];
        pipeline.consumer_release();
    }
}

int main() {
    int *in = sample<int>(n), *out = fresh<int>(n);
    hand_on<<<12, 1>>>(out, zeros<int>(12));
    show(out, 12);
    count_in_block<<<rounds, threads>>>(in, out);
    show(out, rounds);
    reverse_after_barrier<<<1, threads>>>(in, out);
    show(out, n);
    reverse_in_pipeline<<<1, threads>>>(in, out);
    show(out, n);
}
