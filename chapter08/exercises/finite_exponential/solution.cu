#include "lab/grid.cuh"

__global__ void exponential_kernel(float* out, const std::uint32_t* words, float rate, int n) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float u = (static_cast<float>(words[i]) + 0.5f) * 0x1p-32f;
    out[i] = -logf(u) / rate;
}
