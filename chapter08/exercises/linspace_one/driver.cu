#include "exercise/driver.cuh"

__global__ void linspace_kernel(float* out, float start, float stop, std::int64_t n);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    linspace_kernel<<<c.grid(), c.block()>>>(out, c.real("start"), c.real("stop"), c.integer("n"));
}
