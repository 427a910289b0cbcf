#include "exercise/driver.cuh"

__global__ void shuffle_rows(int* cards, int rows, int length, std::uint64_t seed);

void run_case(exercise::Case& c) {
    int* cards = c.buffer<int>("cards");
    shuffle_rows<<<c.grid(), c.block()>>>(cards, c.integer("rows"), c.integer("length"),
                                          c.integer("seed"));
}
