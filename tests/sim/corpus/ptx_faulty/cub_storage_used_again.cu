#include <cub/block/block_reduce.cuh>

#include "../corpus.h"

__global__ void two_sums(const int* in, int* out) {
    using Sum = cub::BlockReduce<int, 128>;
    __shared__ Sum::TempStorage storage;
    const int first = Sum(storage).Sum(in[threadIdx.x]);
    const int second =
        Sum(storage).Sum(in[threadIdx.x + 128]);  // PLANTED BUG: race "__syncthreads"
    if (threadIdx.x == 0) *out = first - second;
}

int main() { two_sums<<<1, 128>>>(sample<int>(256), fresh<int>(1)); }
