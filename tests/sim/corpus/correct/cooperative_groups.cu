#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../corpus.h"

namespace cg = cooperative_groups;

__device__ int group_sum(const cg::thread_group& group, int* scratch, int value) {
    const int rank = static_cast<int>(group.thread_rank());
    for (int width = static_cast<int>(group.size()) / 2; width > 0; width /= 2) {
        scratch[rank] = value;
        group.sync();
        if (rank < width) value += scratch[rank + width];
        group.sync();
    }
    return value;
}

__global__ void sums(int* out, const int* in) {
    __shared__ int scratch[64];
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto eighth = cg::tiled_partition<8>(warp);
    const unsigned t = block.thread_rank();
    const int mine = in[cg::this_grid().thread_rank()];
    out[t] = group_sum(block, scratch, mine);
    cg::sync(block);
    out[64 + t] = group_sum(cg::tiled_partition(block, 16), scratch + t / 16 * 16, mine);
    out[128 + t] =
        cg::reduce(warp, mine, cg::plus<int>()) + cg::reduce(eighth, mine, cg::greater<int>());
    out[192 + t] = cg::inclusive_scan(eighth, mine) + 1000 * cg::exclusive_scan(warp, 1);
    out[256 + t] = eighth.shfl_down(mine, 3) + eighth.shfl_xor(mine, 1) + eighth.ballot(mine % 2) +
                   1000 * eighth.meta_group_rank();
}

int main() {
    int* out = fresh<int>(320);
    sums<<<1, 64>>>(out, sample<int>(64));
    for (int part = 0; part < 320; part += 64) show(out + part, 64);
}
