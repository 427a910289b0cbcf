#include "../corpus.h"

__global__ void keep_odd(int* out, int* count, const int* in) {
    const int mine = in[global_id()];
    if (mine % 2 == 0) return;
    const unsigned together = __activemask(), lane = threadIdx.x % 32;
    const int leader = __ffs(static_cast<int>(together)) - 1;
    int base = 0;
    if (static_cast<int>(lane) == leader) base = atomicAdd(count, __popc(together));
    out[__shfl_sync(together, base, leader) + __popc(together & ((1U << lane) - 1))] = mine;
}

int main() {
    int *out = fresh<int>(256), *count = zeros<int>(1);
    keep_odd<<<2, 128>>>(out, count, sample<int>(256));
    // The whole buffer comes back, though only its start was written.
    int kept = 0, host[256], sum = 0;
    cudaMemcpy(&kept, count, sizeof kept, cudaMemcpyDeviceToHost);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < kept; ++i) sum += host[i];
    host[255] = 1;
    printf("%d %d %d\n", kept, sum, host[255]);
}
