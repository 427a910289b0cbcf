#include "lab/grid.cuh"

__global__ void pick_kernel(int* out, const float* draws, int n, const float* cumulative,
                            int count) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const float u = draws[i];
    int low = 0, high = count - 1;  // the answer is always in low..high
    while (low < high) {
        const int middle = (low + high) / 2;
        if (u < cumulative[middle]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    out[i] = low;
}
