#include "exercise/driver.cuh"

__global__ void alias_kernel(int* out, const float* u, int n, const float* own, const int* alias,
                             int classes);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const float* u = c.buffer<float>("u");
    const float* own = c.buffer<float>("own");
    const int* alias = c.buffer<int>("alias");
    alias_kernel<<<c.grid(), c.block()>>>(out, u, c.integer("n"), own, alias, c.integer("classes"));
}
