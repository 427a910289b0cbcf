// Running sums, in parallel.
#pragma once

#include "grid.cuh"
#include "tensor.cuh"

namespace lab::detail {

constexpr int warp_size = 32;

// Each step adds the sum that ends `distance` lanes back, and so doubles a lane's reach.
template <class T>
__device__ T warp_scan(T sum) {
    for (unsigned distance = 1; distance < warp_size; distance *= 2) {
        const T earlier = __shfl_up_sync(0xffffffff, sum, distance);
        if (threadIdx.x % warp_size >= distance) sum += earlier;
    }
    return sum;
}

// Scans each block's part alone. If there are several blocks, each leaves its total.
template <class T>
__global__ void scan_blocks_kernel(T* data, std::int64_t count, T* block_totals) {
    __shared__ T warp_totals[block_size / warp_size];
    const std::int64_t i = global_index();
    const unsigned warp = threadIdx.x / warp_size;
    T sum = warp_scan<T>(i < count ? data[i] : 0);
    if (threadIdx.x % warp_size == warp_size - 1) warp_totals[warp] = sum;
    __syncthreads();  // each warp needs the totals of those before it
    for (unsigned earlier = 0; earlier < warp; ++earlier) sum += warp_totals[earlier];
    if (i < count) data[i] = sum;
    if (gridDim.x > 1 && threadIdx.x == block_size - 1) block_totals[blockIdx.x] = sum;
}

template <class T>
__global__ void add_earlier_blocks_kernel(T* data, std::int64_t count, const T* scanned_totals) {
    const std::int64_t i = global_index();
    if (blockIdx.x > 0 && i < count) data[i] += scanned_totals[blockIdx.x - 1];
}

// The elements of scratch memory that a scan needs: each level has a total for each block below.
inline std::int64_t scan_scratch_size(std::int64_t count) {
    const std::int64_t blocks = blocks_for(count);
    return blocks == 1 ? 0 : blocks + scan_scratch_size(blocks);
}

// data[i] becomes data[0] + ... + data[i]. Blocks cannot wait for each other, so it takes launches:
// scan each block, scan the blocks' totals, and add those in.
template <class T>
void inclusive_scan(T* data, std::int64_t count, T* scratch) {
    const unsigned blocks = blocks_for(count);
    scan_blocks_kernel<<<blocks, block_size>>>(data, count, scratch);
    if (blocks > 1) {
        inclusive_scan(scratch, blocks, scratch + blocks);
        add_earlier_blocks_kernel<<<blocks, block_size>>>(data, count, scratch);
    }
    check_launch("a scan");
}

}  // namespace lab::detail
