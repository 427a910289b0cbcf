#include <cuda_fp16.h>

#include "exercise/driver.cuh"

__global__ void pad_kernel(half* out, const float* in, int rows, int columns);

void run_case(exercise::Case& c) {
    half* out = c.buffer<half>("out");
    const float* in = c.buffer<float>("in");
    pad_kernel<<<c.grid(), c.block()>>>(out, in, c.integer("rows"), c.integer("columns"));
}
