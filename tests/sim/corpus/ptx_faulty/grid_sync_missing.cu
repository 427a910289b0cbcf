#include <cooperative_groups.h>

#include "../corpus.h"

__global__ void rotate(int* values) {
    const auto grid = cooperative_groups::this_grid();
    values[global_id()] = global_id();
    grid.sync();
    const int next = values[(global_id() + 32) % 64];
    values[global_id()] = next;  // PLANTED BUG: race "grid.sync()"
}

int main() {
    int* values = fresh<int>(64);
    void* arguments[] = {&values};
    cudaLaunchCooperativeKernel(rotate, 2, 32, arguments);
}
