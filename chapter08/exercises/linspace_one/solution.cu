#include "lab/grid.cuh"

__global__ void linspace_kernel(float* out, float start, float stop, std::int64_t n) {
    const std::int64_t i = lab::global_index();
    const float step = n > 1 ? (stop - start) / static_cast<float>(n - 1) : 0.0f;
    if (i < n) out[i] = start + static_cast<float>(i) * step;
}
