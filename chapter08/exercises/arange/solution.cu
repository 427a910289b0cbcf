#include "lab/grid.cuh"

__global__ void arange_kernel(float* out, float start, float step, std::int64_t n) {
    const std::int64_t i = lab::global_index();
    if (i < n) out[i] = start + static_cast<float>(i) * step;
}
