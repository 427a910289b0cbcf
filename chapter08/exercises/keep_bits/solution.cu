#include "lab/grid.cuh"

__global__ void round_kernel(float* out, const float* in, int n, int fraction_bits) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const int drop = 23 - fraction_bits;
    unsigned bits = __float_as_uint(in[i]);
    bits += (1U << (drop - 1)) - 1 + (bits >> drop & 1);
    out[i] = __uint_as_float(bits >> drop << drop);
}
