#include "exercise/driver.cuh"

__global__ void scan_kernel(int* data, int n, int* totals);

void run_case(exercise::Case& c) {
    int* data = c.buffer<int>("data");
    int* totals = c.buffer<int>("totals");
    scan_kernel<<<c.grid(), c.block()>>>(data, c.integer("n"), totals);
}
