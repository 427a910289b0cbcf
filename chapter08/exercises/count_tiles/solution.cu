#include "lab/grid.cuh"

__device__ std::int64_t tiles_for(std::int64_t length, int tile) {
    return (length + tile - 1) / tile;
}

__global__ void count_kernel(std::int64_t* out, const int* m, const int* n, const int* k,
                             int shapes) {
    const std::int64_t i = lab::global_index();
    if (i < shapes) out[i] = tiles_for(m[i], 16) * tiles_for(n[i], 8) * tiles_for(k[i], 16);
}
