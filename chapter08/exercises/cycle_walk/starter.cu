#include "lab/grid.cuh"

using std::uint32_t;

// Each step can be undone: adding, multiplying by an odd number, and XOR with the upper bits.
__device__ uint32_t scramble(uint32_t x, int bits, uint32_t key) {
    for (int round = 0; round < 4; ++round) {
        x = (x + (key >> 8 * round)) * 0x9E3779B9 % (1U << bits);
        x ^= x >> (bits / 2 + 1);
    }
    return x;
}

__global__ void shuffle_kernel(int* out, int n, int bits, uint32_t key) {
    const std::int64_t i = lab::global_index();
    if (i >= n) return;
    out[i] = static_cast<int>(scramble(i, bits, key) % n);  // PLANTED BUG
}
