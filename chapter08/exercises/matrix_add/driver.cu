#include "exercise/driver.cuh"

__global__ void add_row(int* out, const int* in, const int* bias, int rows, int columns);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const int* in = c.buffer<int>("in");
    const int* bias = c.buffer<int>("bias");
    add_row<<<c.grid(), c.block()>>>(out, in, bias, c.integer("rows"), c.integer("columns"));
}
