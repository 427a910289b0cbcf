// Each kernel hands data from one thread to another, with one fence missing or too narrow.
#include "../corpus.h"

__global__ void block_atomic_across_blocks(int* total) {
    atomicAdd_block(total, 1);  // PLANTED BUG: race "Leave out the _block"
}

// The block's own atomic comes between two that are atomic for the whole device.
__global__ void one_block_atomic_among_others(int* total, int* tickets) {
    atomicAdd(total, 1);
    if (atomicAdd(tickets, 1) == 1)
        atomicOr_block(total, 64);  // PLANTED BUG: race "one block only"
}

__global__ void unlock_without_fence(int* lock, volatile int* total) {
    while (atomicExch(lock, 1) != 0) continue;
    __threadfence();
    *total = *total + 1;  // PLANTED BUG: race "before giving up the lock"
    atomicExch(lock, 0);
}

__global__ void ticket_lock_without_fence(int* next, volatile int* serving, volatile int* total) {
    const int ticket = atomicAdd(next, 1);
    while (*serving != ticket) continue;
    __threadfence();
    *total = *total + 1;  // PLANTED BUG: race "before giving up the lock"
    *serving = ticket + 1;
}

// Only the first to get the lock has no fence. On a GPU it might have been the second.
__global__ void first_holder_without_fence(int* lock, int* tickets, volatile int* owner) {
    const bool is_first = atomicAdd(tickets, 1) == 0;
    while (atomicCAS(lock, 0, 1) != 0) continue;
    if (!is_first) __threadfence();
    *owner = global_id();  // PLANTED BUG: race "after it takes the lock"
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void lock_with_narrow_fence(int* lock, int* total) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    __threadfence_block();
    *total += 1;  // PLANTED BUG: race "__threadfence() after it takes the lock"
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void reader_without_fence(int* message, volatile int* ready, int* seen) {
    if (blockIdx.x == 0) {
        *message = 42;
        __threadfence();
        *ready = 1;
    } else {
        while (*ready == 0) continue;
        *seen = *message;  // PLANTED BUG: race "the reader needs one too"
    }
}

__global__ void writer_with_narrow_fence(int* message, int* ready, int* seen) {
    if (blockIdx.x == 0) {
        *message = 42;
        __threadfence_block();
        atomicExch(ready, 1);
    } else {
        while (atomicOr(ready, 0) == 0) continue;
        __threadfence();
        *seen = *message;  // PLANTED BUG: race "only for the threads of its own block"
    }
}

int* word() { return zeros<int>(1); }

int main() {
    block_atomic_across_blocks<<<2, 32>>>(word());
    one_block_atomic_among_others<<<3, 1>>>(word(), word());
    unlock_without_fence<<<2, 1>>>(word(), word());
    ticket_lock_without_fence<<<2, 1>>>(word(), word(), word());
    first_holder_without_fence<<<2, 1>>>(word(), word(), word());
    lock_with_narrow_fence<<<2, 1>>>(word(), word());
    reader_without_fence<<<2, 1>>>(word(), word(), word());
    writer_with_narrow_fence<<<2, 1>>>(word(), word(), word());
    cudaDeviceSynchronize();
}
