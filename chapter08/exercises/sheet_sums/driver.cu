#include "exercise/driver.cuh"

void sum_sheets(int* data, int sheets, int rows, int columns);

void run_case(exercise::Case& c) {
    int* data = c.buffer<int>("data");
    sum_sheets(data, c.integer("sheets"), c.integer("rows"), c.integer("columns"));
}
