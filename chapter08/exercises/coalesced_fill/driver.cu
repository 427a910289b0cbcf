#include "exercise/driver.cuh"

void fill_table(int* out, int rows, int columns);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    fill_table(out, c.integer("rows"), c.integer("columns"));
}
