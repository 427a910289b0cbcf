#include "exercise/driver.cuh"

void warming_paths(float* out, int paths, int steps, std::uint64_t seed, float start, float rate,
                   float slope, float sigma);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    warming_paths(out, c.integer("paths"), c.integer("steps"), c.integer("seed"), c.real("start"),
                  c.real("rate"), c.real("slope"), c.real("sigma"));
}
