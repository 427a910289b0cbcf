#include "exercise/driver.cuh"

__global__ void means_kernel(float* means, const float* table, int rows, int columns,
                             float fallback);

void run_case(exercise::Case& c) {
    float* means = c.buffer<float>("means");
    const float* table = c.buffer<float>("table");
    means_kernel<<<c.grid(), c.block()>>>(means, table, c.integer("rows"), c.integer("columns"),
                                          c.real("fallback"));
}
