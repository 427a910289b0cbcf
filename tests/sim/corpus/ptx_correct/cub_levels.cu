#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

#include "../corpus.h"

constexpr int threads = 96, blocks = 5, n = 2 * threads * blocks;

__global__ void sort_and_scan(int* values, int* warp_sums) {
    using Sort = cub::BlockRadixSort<int, threads, 2>;
    using Scan = cub::BlockScan<int, threads>;
    using Sum = cub::WarpReduce<int>;
    __shared__ union {
        Sort::TempStorage sort;
        Scan::TempStorage scan;
    } storage;
    __shared__ Sum::TempStorage sum_storage[threads / 32];

    int own[2] = {values[2 * global_id()], values[2 * global_id() + 1]};
    Sort(storage.sort).Sort(own);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(own, own);
    values[2 * global_id()] = own[0];
    values[2 * global_id() + 1] = own[1];
    const int sum = Sum(sum_storage[threadIdx.x / 32]).Sum(own[0]);
    if (threadIdx.x % 32 == 0) warp_sums[global_id() / 32] = sum;
}

int main() {  // NOLINT(bugprone-exception-escape): that would fail the test
    int *values = sample<int>(n), *warp_sums = fresh<int>(n / 64), *largest = fresh<int>(1);
    sort_and_scan<<<blocks, threads>>>(values, warp_sums);
    show(values, n);
    show(warp_sums, n / 64);

    size_t bytes = 0;
    cub::DeviceReduce::Max(nullptr, bytes, values, largest, n);
    cub::DeviceReduce::Max(fresh<char>(static_cast<int>(bytes)), bytes, values, largest, n);
    show(largest, 1);
}
