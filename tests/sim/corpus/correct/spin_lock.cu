#include "../corpus.h"

__global__ void count(int* lock, volatile int* total) {
    while (atomicCAS(lock, 0, 1) != 0) __nanosleep(20);
    __threadfence();
    *total = *total + global_id();
    __threadfence();
    atomicExch(lock, 0);
}

int main() {
    int* total = zeros<int>(1);
    count<<<4, 40>>>(zeros<int>(1), total);
    show(total, 1);
}
