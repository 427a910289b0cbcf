#include "exercise/driver.cuh"

__global__ void row_starts_kernel(int* is_start, const char* text, int size);

void run_case(exercise::Case& c) {
    int* is_start = c.buffer<int>("is_start");
    const char* text = c.buffer<char>("text");
    row_starts_kernel<<<1, c.block()>>>(is_start, text, c.integer("size"));
}
