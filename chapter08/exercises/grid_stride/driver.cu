#include "exercise/driver.cuh"

__global__ void add_into(int* total, const int* in, int n);

void run_case(exercise::Case& c) {
    int* total = c.buffer<int>("total");
    const int* in = c.buffer<int>("in");
    add_into<<<c.grid(), c.block()>>>(total, in, c.integer("n"));
}
