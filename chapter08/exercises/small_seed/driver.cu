#include "exercise/driver.cuh"

__global__ void first_draws(float* out, const std::int64_t* seeds, int n);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const std::int64_t* seeds = c.buffer<std::int64_t>("seeds");
    first_draws<<<c.grid(), c.block()>>>(out, seeds, c.integer("n"));
}
