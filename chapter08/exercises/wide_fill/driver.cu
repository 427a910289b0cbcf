#include "exercise/driver.cuh"

void fill_ramp(float* out, int n, int start);

void run_case(exercise::Case& c) {
    float* buffer = c.buffer<float>("buffer");
    fill_ramp(buffer + c.integer("offset"), c.integer("n"), c.integer("start"));
}
