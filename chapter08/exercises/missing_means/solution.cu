#include "lab/grid.cuh"

__global__ void means_kernel(float* means, const float* table, int rows, int columns,
                             float fallback) {
    const std::int64_t c = lab::global_index();
    if (c >= columns) return;
    double sum = 0;
    int count = 0;
    for (std::int64_t row = 0; row < rows; ++row) {
        const float x = table[row * columns + c];
        if (isnan(x)) continue;
        sum += x;
        ++count;
    }
    means[c] = count == 0 ? fallback : static_cast<float>(sum / count);
}
