#include "lab/grid.cuh"

__global__ void quantise_kernel(signed char* codes, float* steps, const float* in, int rows,
                                int columns) {
    const std::int64_t row = lab::global_index();
    if (row >= rows) return;
    const std::int64_t first = row * columns, end = first + columns;
    float largest = 0;
    for (std::int64_t i = first; i < end; ++i) largest = fmaxf(largest, fabsf(in[i]));
    const float step = steps[row] = largest / 127;
    for (std::int64_t i = first; i < end; ++i)
        codes[i] = step == 0 ? 0 : __float2int_rn(in[i] / step);
}
