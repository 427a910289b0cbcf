#include "lab/grid.cuh"

__global__ void cir_kernel(float* out, const float* z, int paths, int steps, float dt, float kappa,
                           float theta, float sigma) {
    const std::int64_t path = lab::global_index();
    if (path >= paths) return;
    float x = theta;
    for (std::int64_t k = 0; k < steps; ++k) {
        const std::int64_t i = k * paths + path;
        x += kappa * (theta - x) * dt + sigma * sqrtf(x) * dt * z[i];  // PLANTED BUG, twice
        out[i] = x;
    }
}
