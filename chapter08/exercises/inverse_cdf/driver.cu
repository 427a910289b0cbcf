#include "exercise/driver.cuh"

__global__ void pick_kernel(int* out, const float* draws, int n, const float* cumulative,
                            int count);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const float* draws = c.buffer<float>("draws");
    const float* cumulative = c.buffer<float>("cumulative");
    pick_kernel<<<c.grid(), c.block()>>>(out, draws, c.integer("n"), cumulative,
                                         c.integer("count"));
}
