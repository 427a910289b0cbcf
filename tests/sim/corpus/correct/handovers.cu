// The usual ways to hand data from one block to another within a launch.
#include "../corpus.h"

// As in CUDA's own samples, no fence follows the counter that finds the last block.
__global__ void last_block_sums(int* parts, unsigned* done, int* total) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = blockIdx.x;
        __threadfence();
        is_last = atomicInc(done, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, parts[threadIdx.x]);
}

__global__ void ticket_lock(int* next, volatile int* serving, volatile int* total) {
    for (int round = 0; round < 3; ++round) {
        const int ticket = atomicAdd(next, 1);
        while (*serving != ticket) continue;
        __threadfence();
        *total = *total + round;
        __threadfence();
        *serving = ticket + 1;
    }
}

__global__ void one_lock_for_a_block(int* lock, int* totals) {
    if (threadIdx.x == 0) {
        while (*static_cast<volatile int*>(lock) != 0 || atomicCAS(lock, 0, 1) != 0) continue;
        __threadfence();
    }
    __syncthreads();
    totals[threadIdx.x] += blockIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicExch(lock, 0);
    }
}

// Each block counts with atomics of its own, and then adds its count to the total.
__global__ void block_atomics_on_own_element(int* counts, int* total) {
    atomicAdd_block(&counts[blockIdx.x], 1);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(total, counts[blockIdx.x]);
}

// The second warp's fence passes on what the first warp had released to the block alone.
__global__ void relay(volatile int* message, int* stage, int* seen) {
    const int me = global_id();
    if (me == 0) {
        *message = 42;
        __threadfence_block();
        atomicExch(stage, 1);
    } else if (me == 32) {
        while (atomicOr(stage, 0) != 1) continue;
        __threadfence();
        atomicExch(stage, 2);
    } else if (me == 64) {
        while (atomicOr(stage, 0) != 2) continue;
        *seen = *message;
    }
}

// Every block waits for all the others, and keeps its own shared memory meanwhile.
__global__ void grid_barrier(int* arrived, int* values, int* out) {
    __shared__ int own[32];
    own[threadIdx.x] = values[global_id()] = global_id();
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) != gridDim.x) continue;
        __threadfence();
    }
    __syncthreads();
    out[global_id()] = own[31 - threadIdx.x] * values[(global_id() + 32) % (32 * gridDim.x)];
}

// The whole warp waits for the block before it, with a vote in the loop.
__global__ void look_back(volatile int* sums) {
    int before = 0;
    if (blockIdx.x > 0) {
        while (__any_sync(~0U, (before = sums[blockIdx.x - 1]) == 0)) continue;
    }
    __threadfence();
    if (threadIdx.x == 0) sums[blockIdx.x] = before + blockIdx.x + 1;
}

// This wait changes the counter at every attempt.
__global__ void semaphore(int* permits, int* passed) {
    if (blockIdx.x == 0) {
        atomicAdd(permits, 1);
    } else {
        while (atomicSub(permits, 1) <= 0) atomicAdd(permits, 1);
        *passed = 1;
    }
}

int* word() { return zeros<int>(1); }

int main() {
    int *results = zeros<int>(5), *totals = zeros<int>(32), *sums = zeros<int>(8);
    int* products = fresh<int>(256);
    last_block_sums<<<8, 32>>>(fresh<int>(8), zeros<unsigned>(1), results);
    ticket_lock<<<4, 8>>>(word(), word(), results + 1);
    block_atomics_on_own_element<<<4, 64>>>(zeros<int>(4), results + 2);
    relay<<<2, 64>>>(word(), word(), results + 3);
    semaphore<<<2, 1>>>(word(), results + 4);
    one_lock_for_a_block<<<5, 32>>>(word(), totals);
    grid_barrier<<<8, 32>>>(word(), fresh<int>(256), products);
    look_back<<<8, 32>>>(sums);
    show(results, 5);
    show(totals, 32);
    show(products, 256);
    show(sums, 8);
}
