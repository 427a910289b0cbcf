#include "exercise/driver.cuh"

__global__ void count_kernel(std::int64_t* out, const int* m, const int* n, const int* k,
                             int shapes);

void run_case(exercise::Case& c) {
    std::int64_t* out = c.buffer<std::int64_t>("out");
    const int* m = c.buffer<int>("m");
    const int* n = c.buffer<int>("n");
    const int* k = c.buffer<int>("k");
    count_kernel<<<c.grid(), c.block()>>>(out, m, n, k, c.integer("shapes"));
}
