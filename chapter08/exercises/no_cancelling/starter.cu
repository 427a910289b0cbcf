#include "lab/grid.cuh"

__global__ void growth_kernel(float* out, const float* times, int n, float hurst) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float k = times[i];
    out[i] = powf(k + 1, 2 * hurst) - powf(k, 2 * hurst);  // PLANTED BUG
}
