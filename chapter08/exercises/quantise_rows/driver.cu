#include "exercise/driver.cuh"

__global__ void quantise_kernel(signed char* codes, float* steps, const float* in, int rows,
                                int columns);

void run_case(exercise::Case& c) {
    signed char* codes = c.buffer<signed char>("codes");
    float* steps = c.buffer<float>("steps");
    const float* in = c.buffer<float>("in");
    quantise_kernel<<<c.grid(), c.block()>>>(codes, steps, in, c.integer("rows"),
                                             c.integer("columns"));
}
