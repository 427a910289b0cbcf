#include "../corpus.h"

__global__ void exchange(double* out, const double* in, int width) {
    const double mine = in[threadIdx.x];
    out[threadIdx.x] = __shfl_sync(~0U, mine, 19, width);
    out[64 + threadIdx.x] = __shfl_up_sync(~0U, static_cast<float>(mine), 3, width);
    out[128 + threadIdx.x] = __shfl_down_sync(~0U, static_cast<int>(mine), 3, width);
    out[192 + threadIdx.x] = __shfl_xor_sync(~0U, mine, 9, width);
}

int main() {
    double* out = fresh<double>(256);
    for (const int width : {32, 8, 2}) {
        exchange<<<1, 64>>>(out, sample<double>(64), width);
        for (int part = 0; part < 256; part += 64) show(out + part, 64);
    }
}
