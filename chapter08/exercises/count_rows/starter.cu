#include "lab/grid.cuh"

// PLANTED BUG: right for some files only.
__global__ void count_rows(int* rows, const char* text, std::int64_t size) {
    const std::int64_t i = lab::global_index();
    if (i < size && text[i] == '\n') atomicAdd(rows, 1);
}
