#include "lab/grid.cuh"

// PLANTED BUG, of speed only.
__global__ void pick_kernel(int* out, const float* draws, int n, const float* cumulative,
                            int count) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float u = draws[i];
    int category = 0;
    while (category < count - 1 && u >= cumulative[category]) ++category;
    out[i] = category;
}
