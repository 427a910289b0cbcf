#include "lab/grid.cuh"

using std::uint32_t, std::uint64_t;

__global__ void philox_kernel(uint32_t* out, const uint32_t* counters, uint32_t key0, uint32_t key1,
                              int n) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    const uint32_t* in = counters + 4 * i;
    uint32_t a = in[0], b = in[1], c = in[2], d = in[3];
    for (int round = 0; round < 10; ++round) {
        const uint64_t p = uint64_t{0xD2511F53} * a, q = uint64_t{0xCD9E8D57} * c;
        a = (q >> 32) ^ b ^ key0;
        b = q;
        c = (p >> 32) ^ d ^ key1;
        d = p;
        key0 += 0x9E3779B9;
        key1 += 0xBB67AE85;
    }
    uint32_t* row = out + 4 * i;
    row[0] = a;
    row[1] = b;
    row[2] = c;
    row[3] = d;
}
