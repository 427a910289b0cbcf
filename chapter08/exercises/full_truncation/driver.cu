#include "exercise/driver.cuh"

__global__ void cir_kernel(float* out, const float* z, int paths, int steps, float dt, float kappa,
                           float theta, float sigma);

void run_case(exercise::Case& c) {
    float* out = c.buffer<float>("out");
    const float* z = c.buffer<float>("z");
    cir_kernel<<<c.grid(), c.block()>>>(out, z, c.integer("paths"), c.integer("steps"),
                                        c.real("dt"), c.real("kappa"), c.real("theta"),
                                        c.real("sigma"));
}
