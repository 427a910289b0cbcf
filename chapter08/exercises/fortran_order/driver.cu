#include "exercise/driver.cuh"

__global__ void decode_kernel(int* out, const unsigned char* bytes, int rows, int columns);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const auto* bytes = c.buffer<unsigned char>("bytes");
    decode_kernel<<<c.grid(), c.block()>>>(out, bytes, c.integer("rows"), c.integer("columns"));
}
