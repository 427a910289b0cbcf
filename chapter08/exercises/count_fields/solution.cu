#include "lab/grid.cuh"

__global__ void count_fields(int* fields, const int* starts, int rows, const char* text, int size) {
    const std::int64_t row = lab::global_index();
    if (row >= rows) return;
    const int start = starts[row];
    int count = 0;
    for (int i = start; i < size && text[i] != '\n'; ++i) {
        if (i == start || text[i - 1] == ',') ++count;
    }
    fields[row] = count;
}
