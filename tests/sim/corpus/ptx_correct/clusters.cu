#include <cooperative_groups.h>

#include "../corpus.h"

constexpr int threads = 64, blocks = 12, n = threads * blocks;

__device__ void trade_with_neighbours(const int* in, int* out) {
    __shared__ int tile[threads], total;
    const auto cluster = cooperative_groups::this_cluster();
    tile[threadIdx.x] = in[global_id()];
    if (threadIdx.x == 0) total = 0;
    cluster.sync();
    const unsigned next = (cluster.block_rank() + 1) % cluster.num_blocks();
    const int theirs = cluster.map_shared_rank(tile, static_cast<int>(next))[threadIdx.x];
    atomicAdd(cluster.map_shared_rank(&total, 0), theirs);
    cluster.sync();
    out[global_id()] = theirs + total;
}

__global__ void __cluster_dims__(4) in_fours(const int* in, int* out) {
    trade_with_neighbours(in, out);
}

__global__ void as_launched(const int* in, int* out) { trade_with_neighbours(in, out); }

int main() {
    int *in = sample<int>(n), *out = fresh<int>(n);
    in_fours<<<blocks, threads>>>(in, out);
    show(out, n);

    cudaLaunchAttribute size{cudaLaunchAttributeClusterDimension};
    size.val.clusterDim = {3, 1, 1};
    cudaLaunchConfig_t config{blocks, threads, 0, nullptr, &size, 1};
    show(cudaLaunchKernelEx(&config, as_launched, in, out));
    show(out, n);
    config.gridDim = blocks - 1;
    show(cudaLaunchKernelEx(&config, as_launched, in, out));
    cudaGetLastError();
}
