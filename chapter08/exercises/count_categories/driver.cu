#include "exercise/driver.cuh"

void count_picks(int* counts, int categories, const int* picks, int n);

void run_case(exercise::Case& c) {
    int* counts = c.buffer<int>("counts");
    const int* picks = c.buffer<int>("picks");
    count_picks(counts, c.integer("categories"), picks, c.integer("n"));
}
