#include "exercise/driver.cuh"

__global__ void eye_kernel(float* out, std::int64_t rows, std::int64_t columns,
                           std::int64_t offset);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    eye_kernel<<<c.grid(), c.block()>>>(out, c.integer("rows"), c.integer("columns"),
                                        c.integer("offset"));
}
