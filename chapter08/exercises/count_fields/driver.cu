#include "exercise/driver.cuh"

__global__ void count_fields(int* fields, const int* starts, int rows, const char* text, int size);

void run_case(exercise::Case& c) {
    int* fields = c.buffer<int>("fields");
    const int* starts = c.buffer<int>("starts");
    const char* text = c.buffer<char>("text");
    count_fields<<<c.grid(), c.block()>>>(fields, starts, c.integer("rows"), text,
                                          c.integer("size"));
}
