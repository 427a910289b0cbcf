#include "exercise/driver.cuh"

__global__ void linspace_window(float* out, float start, float stop, std::int64_t n,
                                std::int64_t first, int count);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    linspace_window<<<c.grid(), c.block()>>>(out, c.real("start"), c.real("stop"), c.integer("n"),
                                             c.integer("first"), c.integer("count"));
}
