#include "lab/grid.cuh"

__global__ void walk_kernel(int* out, const int* moves, int paths, int steps) {
    const std::int64_t path = lab::global_index();
    if (path >= paths) return;
    int position = 0;
    for (std::int64_t k = 0; k < steps; ++k) {
        position += moves[k * paths + path];
        out[path * steps + k] = position;  // TODO: right, but slow
    }
}
