#include "lab/grid.cuh"

__global__ void cir_kernel(float* out, const float* z, int paths, int steps, float dt, float kappa,
                           float theta, float sigma) {
    const std::int64_t path = lab::global_index();
    if (path >= paths) return;
    float x = theta;
    for (std::int64_t k = 0; k < steps; ++k) {
        const std::int64_t i = k * paths + path;
        const float v = fmaxf(x, 0);
        x += kappa * (theta - v) * dt + sigma * sqrtf(v) * sqrtf(dt) * z[i];
        out[i] = fmaxf(x, 0);
    }
}
