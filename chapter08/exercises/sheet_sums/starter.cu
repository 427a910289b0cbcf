#include "lab/grid.cuh"

void sum_sheets(int* data, int sheets, int rows, int columns) {
    // TODO: write the kernels above, and launch them here.
}
