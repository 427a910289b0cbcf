#include "exercise/driver.cuh"

__global__ void exponential_kernel(float* out, const std::uint32_t* words, float rate, int n);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const auto* words = c.buffer<std::uint32_t>("words");
    exponential_kernel<<<c.grid(), c.block()>>>(out, words, c.real("rate"), c.integer("n"));
}
