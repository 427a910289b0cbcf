#include "lab/grid.cuh"

__global__ void growth_kernel(float* out, const float* times, int n, float hurst) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float k = times[i];
    out[i] = k == 0 ? 1 : powf(k, 2 * hurst) * expm1f(2 * hurst * log1pf(1 / k));
}
