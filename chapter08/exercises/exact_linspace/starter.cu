#include "lab/grid.cuh"

using std::int64_t;

// PLANTED BUG: rounding, in several places.
__global__ void linspace_window(float* out, float start, float stop, int64_t n, int64_t first,
                                int count) {
    const int64_t t = lab::global_index(), i = first + t;
    if (t >= count) return;
    const float step = (stop - start) / static_cast<float>(n - 1);
    out[t] = start + static_cast<float>(i) * step;
}
