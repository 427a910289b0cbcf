#include "lab/grid.cuh"

using std::int64_t;

__global__ void linspace_window(float* out, float start, float stop, int64_t n, int64_t first,
                                int count) {
    const int64_t t = lab::global_index(), i = first + t;
    if (t >= count) return;
    const double step = (static_cast<double>(stop) - start) / static_cast<double>(n - 1);
    out[t] = i == n - 1 ? stop : static_cast<float>(start + static_cast<double>(i) * step);
}
