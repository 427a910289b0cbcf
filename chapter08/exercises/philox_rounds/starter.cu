#include "lab/grid.cuh"

using std::uint32_t, std::uint64_t;

__global__ void philox_kernel(uint32_t* out, const uint32_t* counters, uint32_t key0, uint32_t key1,
                              int n) {
    // TODO: load this thread's row, put it through ten rounds, and store it.
}
