#include <cuda_fp16.h>

#include "exercise/driver.cuh"

__global__ void dot_kernel(half* out, const half* a, const half* b, int rows, int k);

void run_case(exercise::Case& c) {
    half* out = c.buffer<half>("out");
    const half* a = c.buffer<half>("a");
    const half* b = c.buffer<half>("b");
    dot_kernel<<<c.grid(), c.block()>>>(out, a, b, c.integer("rows"), c.integer("k"));
}
