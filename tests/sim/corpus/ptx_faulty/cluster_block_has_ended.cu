#include <cooperative_groups.h>

#include "../corpus.h"

__global__ void __cluster_dims__(2) trade(int* out) {
    __shared__ int own;
    const auto cluster = cooperative_groups::this_cluster();
    own = static_cast<int>(blockIdx.x);
    cluster.sync();
    const int* theirs = cluster.map_shared_rank(&own, 1 - static_cast<int>(cluster.block_rank()));
    out[blockIdx.x] = *theirs;  // PLANTED BUG: race "may have ended"
}

int main() { trade<<<2, 1>>>(fresh<int>(2)); }
