#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../corpus.h"

namespace cg = cooperative_groups;

constexpr int threads = 128, blocks = 6, n = threads * blocks;

__global__ void rotate_across_grid(int* values, int rounds) {
    const cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < rounds; ++round) {
        const int other = values[(grid.thread_rank() + 200) % n];
        grid.sync();
        values[grid.thread_rank()] = other + round;
        grid.sync();
    }
}

__global__ void combine_in_groups(const int* in, int* out) {
    __shared__ int tile[threads];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, tile, in + blockIdx.x * threads, sizeof tile);
    cg::wait(block);
    const int own = tile[threads - 1 - threadIdx.x];

    const auto two_warps = cg::tiled_partition<64>(block);
    const auto warp = cg::tiled_partition<32>(block);
    int result = cg::reduce(two_warps, own, cg::plus<int>());
    result += cg::inclusive_scan(cg::tiled_partition<8>(warp), own);
    result += cg::reduce(cg::labeled_partition(warp, own % 3), own, cg::greater<int>());
    result += static_cast<int>(cg::binary_partition(warp, own > 50).thread_rank());
    out[global_id()] = result;
}

int main() {
    int *values = sample<int>(n), *out = fresh<int>(n);
    int rounds = 3;
    void* arguments[] = {&values, &rounds};
    show(cudaLaunchCooperativeKernel(rotate_across_grid, blocks, threads, arguments));
    show(values, n);
    combine_in_groups<<<blocks, threads>>>(values, out);
    show(out, n);
    show(cudaLaunchCooperativeKernel(rotate_across_grid, 100000, threads, arguments));
    cudaGetLastError();
}
