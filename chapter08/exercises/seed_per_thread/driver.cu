#include "exercise/driver.cuh"

__global__ void two_draws(float* out, std::uint64_t seed, int n);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    float* next_seed = c.buffer<float>("next_seed");
    two_draws<<<c.grid(), c.block()>>>(out, c.integer("seed"), c.integer("n"));
    two_draws<<<c.grid(), c.block()>>>(next_seed, c.integer("seed") + 1, c.integer("n"));
}
