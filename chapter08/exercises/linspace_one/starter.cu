#include "lab/grid.cuh"

// PLANTED BUG: for one size only.
__global__ void linspace_kernel(float* out, float start, float stop, std::int64_t n) {
    const std::int64_t i = lab::global_index();
    const float step = (stop - start) / static_cast<float>(n - 1);
    if (i < n) out[i] = start + static_cast<float>(i) * step;
}
