#include "lab/grid.cuh"

__global__ void exponential_kernel(float* out, const std::uint32_t* words, float rate, int n) {
    // TODO: make this thread's word a u, and that a draw.
}
