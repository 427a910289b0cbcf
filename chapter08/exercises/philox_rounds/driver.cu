#include "exercise/driver.cuh"

using std::uint32_t;

__global__ void philox_kernel(uint32_t* out, const uint32_t* counters, uint32_t key0, uint32_t key1,
                              int n);

void run_case(exercise::Case& c) {
    uint32_t* out = c.buffer<uint32_t>("out");
    const uint32_t* counters = c.buffer<uint32_t>("counters");
    philox_kernel<<<c.grid(), c.block()>>>(out, counters, c.integer("key0"), c.integer("key1"),
                                           c.integer("n"));
}
