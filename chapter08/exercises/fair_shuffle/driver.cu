#include "exercise/driver.cuh"

__global__ void shuffle_rows(int* cards, int rows, int length, std::uint64_t seed);

void run_case(exercise::Case& c) {
    int* cards = c.buffer<int>("cards");
    int* next_seed = c.buffer<int>("next_seed");
    const int rows = c.integer("rows");
    const int length = c.integer("length");
    shuffle_rows<<<c.grid(), c.block()>>>(cards, rows, length, c.integer("seed"));
    shuffle_rows<<<c.grid(), c.block()>>>(next_seed, rows, length, c.integer("seed") + 1);
}
