#include "exercise/driver.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

__global__ void integers_kernel(int64_t* out, int n, uint32_t range, uint64_t key);

void run_case(exercise::Case& c) {
    int64_t* out = c.buffer<int64_t>("out");
    integers_kernel<<<c.grid(), c.block()>>>(out, c.integer("n"), c.integer("range"),
                                             c.integer("key"));
}
