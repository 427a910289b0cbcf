#include "lab/grid.cuh"

__global__ void correlate_kernel(float* x, int rows, const float* mean, const float* factor,
                                 int d) {
    const std::int64_t i = lab::global_index();
    if (i >= rows) return;
    float* z = x + i * d;
    // Backwards, so that each coordinate reads only those that are still unchanged.
    for (int r = d - 1; r >= 0; --r) {
        float sum = mean[r];
        for (int c = 0; c <= r; ++c) sum += factor[r * d + c] * z[c];
        z[r] = sum;
    }
}
