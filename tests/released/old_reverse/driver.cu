#include "exercise/driver.cuh"

__global__ void reverse_pieces(int* data, int n);

void run_case(exercise::Case& c) {
    int* data = c.buffer<int>("data");
    reverse_pieces<<<c.grid(), c.block()>>>(data, c.integer("n"));
}
