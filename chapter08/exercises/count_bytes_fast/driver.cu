#include "exercise/driver.cuh"

__global__ void count_byte(int* count, const char* text, std::int64_t size, char wanted);

void run_case(exercise::Case& c) {
    int* count = c.buffer<int>("count");
    const char* text = c.buffer<char>("text");
    count_byte<<<c.grid(), c.block()>>>(count, text, c.integer("size"), c.integer("wanted"));
}
