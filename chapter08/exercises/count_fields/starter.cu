#include "lab/grid.cuh"

__global__ void count_fields(int* fields, const int* starts, int rows, const char* text, int size) {
    // TODO
}
