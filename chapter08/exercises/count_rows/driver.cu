#include "exercise/driver.cuh"

__global__ void count_rows(int* rows, const char* text, std::int64_t size);

void run_case(exercise::Case& c) {
    int* rows = c.buffer<int>("rows");
    const char* text = c.buffer<char>("text");
    count_rows<<<c.grid(), c.block()>>>(rows, text, c.integer("size"));
}
