#include "exercise/driver.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

__global__ void noise_kernel(uint32_t* out, int64_t n, int64_t first, uint64_t key);

void run_case(exercise::Case& c) {
    uint32_t* out = c.buffer<uint32_t>("out");
    noise_kernel<<<c.grid(), c.block()>>>(out, c.integer("n"), c.integer("first"),
                                          c.integer("key"));
}
