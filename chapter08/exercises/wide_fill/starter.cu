#include "lab/grid.cuh"

// PLANTED BUG, of speed only.
__global__ void ramp_kernel(float* out, int n, int start) {
    const int i = static_cast<int>(lab::global_index());
    if (i < n) out[i] = static_cast<float>(start + i);
}

void fill_ramp(float* out, int n, int start) {
    ramp_kernel<<<lab::blocks_for(n), lab::block_size>>>(out, n, start);
}
