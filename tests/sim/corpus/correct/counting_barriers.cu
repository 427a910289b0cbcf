#include "../corpus.h"

__global__ void vote(int* out, const int* in) {
    const int mine = in[threadIdx.x];
    const int odd = __syncthreads_count(mine % 2);
    const int all_small = __syncthreads_and(mine < 101),
              all_even = __syncthreads_and(mine % 2 == 0);
    const int any_zero = __syncthreads_or(mine == 0), any_large = __syncthreads_or(mine > 200);
    out[threadIdx.x] = odd * 10000 + all_small * 1000 + all_even * 100 + any_zero * 10 + any_large;
}

int main() {
    int* out = fresh<int>(200);
    vote<<<1, 200>>>(out, sample<int>(200));
    show(out, 200);
}
