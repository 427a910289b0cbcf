#include "exercise/driver.cuh"

__global__ void walk_kernel(int* out, const int* moves, int paths, int steps);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const int* moves = c.buffer<int>("moves");
    walk_kernel<<<c.grid(), c.block()>>>(out, moves, c.integer("paths"), c.integer("steps"));
}
