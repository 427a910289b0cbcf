#include "exercise/driver.cuh"

__global__ void round_kernel(float* out, const float* in, int n, int fraction_bits);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const float* in = c.buffer<float>("in");
    round_kernel<<<c.grid(), c.block()>>>(out, in, c.integer("n"), c.integer("fraction_bits"));
}
