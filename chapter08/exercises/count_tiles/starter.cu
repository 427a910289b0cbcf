#include "lab/grid.cuh"

__global__ void count_kernel(std::int64_t* out, const int* m, const int* n, const int* k,
                             int shapes) {
    const std::int64_t i = lab::global_index();
    if (i < shapes) out[i] = m[i] * n[i] * k[i] / (16 * 8 * 16);  // PLANTED BUG, twice
}
