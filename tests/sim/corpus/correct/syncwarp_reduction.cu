#include "../corpus.h"

__global__ void sum(int* out, const int* in) {
    __shared__ int tile[64];
    const unsigned t = threadIdx.x;
    tile[t] = in[global_id()];
    __syncthreads();
    if (t < 32) {
        for (unsigned width = 32; width > 0; width /= 2) {
            const int both = tile[t] + tile[t + width];
            __syncwarp();
            tile[t] = both;
            __syncwarp();
        }
    }
    if (t == 0) out[blockIdx.x] = tile[0];
}

int main() {
    int* out = fresh<int>(2);
    sum<<<2, 64>>>(out, sample<int>(128));
    show(out, 2);
}
