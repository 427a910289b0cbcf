#include "exercise/driver.cuh"

__global__ void arange_kernel(float* out, float start, float step, std::int64_t n);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    arange_kernel<<<c.grid(), c.block()>>>(out, c.real("start"), c.real("step"), c.integer("n"));
}
