#include "lab/grid.cuh"

// PLANTED BUG, of speed only.
__global__ void count_byte(int* count, const char* text, std::int64_t size, char wanted) {
    const std::int64_t stride = static_cast<std::int64_t>(gridDim.x) * blockDim.x;
    for (std::int64_t i = lab::global_index(); i < size; i += stride) {
        if (text[i] == wanted) atomicAdd(count, 1);
    }
}
