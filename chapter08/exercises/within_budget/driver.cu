#include "exercise/driver.cuh"

void random_walks(int* out, int paths, int steps, int* staging, int budget, std::uint64_t seed);

void run_case(exercise::Case& c) {
    int* out = c.buffer<int>("out");
    int* staging = nullptr;
    cudaMalloc(&staging, sizeof(int) * c.integer("budget"));
    random_walks(out, c.integer("paths"), c.integer("steps"), staging, c.integer("budget"),
                 c.integer("seed"));
    cudaFree(staging);
}
