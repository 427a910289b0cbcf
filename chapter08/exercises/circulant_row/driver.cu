#include "exercise/driver.cuh"

__global__ void row_kernel(int* row, const int* covariance, int n);

void run_case(exercise::Case& c) {
    int* row = c.buffer<int>("row");
    const int* covariance = c.buffer<int>("covariance");
    row_kernel<<<c.grid(), c.block()>>>(row, covariance, c.integer("n"));
}
