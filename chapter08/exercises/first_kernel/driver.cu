#include "exercise/driver.cuh"

__global__ void triple(int* out, const int* in, int n);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const int* in = c.buffer<int>("in");
    triple<<<c.grid(), c.block()>>>(out, in, c.integer("n"));
}
