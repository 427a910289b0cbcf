#include "lab/grid.cuh"

__global__ void count_rows(int* rows, const char* text, std::int64_t size) {
    const std::int64_t i = lab::global_index();
    if (i < size && (i == 0 || text[i - 1] == '\n')) atomicAdd(rows, 1);
}
