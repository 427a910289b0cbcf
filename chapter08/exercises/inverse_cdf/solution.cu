#include "lab/grid.cuh"

__global__ void pick_kernel(int* out, const float* draws, int n, const float* cumulative,
                            int count) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    int category = 0;
    while (category < count - 1 && draws[i] >= cumulative[category]) ++category;
    out[i] = category;
}
