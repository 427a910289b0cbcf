// A block takes a ticket, so it only ever waits for one that has already started.
#include "../corpus.h"

__global__ void chain(int* sums, volatile int* ready, int* tickets) {
    const int turn = atomicAdd(tickets, 1);
    while (turn > 0 && ready[turn - 1] == 0) continue;
    __threadfence();
    sums[turn] = turn + (turn > 0 ? sums[turn - 1] : 0);
    __threadfence();
    ready[turn] = 1;
}

int main() {
    int* sums = fresh<int>(20);
    chain<<<20, 1>>>(sums, zeros<int>(20), zeros<int>(1));
    show(sums, 20);
}
