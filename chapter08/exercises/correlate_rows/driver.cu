#include "exercise/driver.cuh"

__global__ void correlate_kernel(float* x, int rows, const float* mean, const float* factor, int d);

void run_case(exercise::Case& c) {
    float* x = c.buffer<float>("x");
    const float* mean = c.buffer<float>("mean");
    const float* factor = c.buffer<float>("factor");
    correlate_kernel<<<c.grid(), c.block()>>>(x, c.integer("rows"), mean, factor, c.integer("d"));
}
