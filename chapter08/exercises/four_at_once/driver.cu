#include "exercise/driver.cuh"

using std::int64_t, std::uint64_t;

void fill_uniform(float* out, int64_t n, uint64_t key);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    fill_uniform(out, c.integer("n"), c.integer("key"));
}
