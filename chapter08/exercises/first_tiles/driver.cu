#include <cuda_fp16.h>

#include "exercise/driver.cuh"

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const half* a = c.buffer<half>("a");
    const half* b = c.buffer<half>("b");
    tiles_kernel<<<c.grid(), c.block()>>>(out, a, b, c.integer("m"), c.integer("n"),
                                          c.integer("k"));
}
