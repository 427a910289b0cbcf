#include "../corpus.h"

__global__ void vote(unsigned* out, const int* in) {
    const int mine = in[threadIdx.x];
    const unsigned small = __ballot_sync(~0U, mine < 50);
    unsigned* row = out + threadIdx.x * 6;
    row[0] = small;
    row[1] = __any_sync(~0U, mine == 11) + 2 * __all_sync(~0U, mine > 5);
    row[2] = __match_any_sync(~0U, mine % 3);
    row[3] = __reduce_add_sync(~0U, mine) + __reduce_max_sync(~0U, mine);
    row[4] = __activemask();
    row[5] = mine < 50 ? __shfl_sync(small, mine, __ffs(static_cast<int>(small)) - 1) : 0;
}

int main() {
    unsigned* out = fresh<unsigned>(48 * 6);
    vote<<<1, 48>>>(out, sample<int>(48));  // the second warp is half empty
    show(out, 48 * 6);
}
