#include "exercise/driver.cuh"

void negate(int* out, const int* in, int n);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    const int* in = c.buffer<int>("in");
    negate(out, in, c.integer("n"));
}
