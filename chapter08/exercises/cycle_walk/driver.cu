#include "exercise/driver.cuh"

__global__ void shuffle_kernel(int* out, int n, int bits, std::uint32_t key);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    shuffle_kernel<<<c.grid(), c.block()>>>(out, c.integer("n"), c.integer("bits"),
                                            c.integer("key"));
}
