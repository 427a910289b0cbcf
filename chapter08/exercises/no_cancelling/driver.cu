#include "exercise/driver.cuh"

__global__ void growth_kernel(float* out, const float* times, int n, float hurst);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const float* times = c.buffer<float>("times");
    growth_kernel<<<c.grid(), c.block()>>>(out, times, c.integer("n"), c.real("hurst"));
}
