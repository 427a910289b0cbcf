#include "lab/grid.cuh"

__global__ void ramp_kernel(float* out, int n, int start, int head, int packs) {
    const int t = static_cast<int>(lab::global_index());
    if (t < packs) {
        const int first = start + head + 4 * t;
        reinterpret_cast<float4*>(out + head)[t] =
            make_float4(first, first + 1, first + 2, first + 3);
    }
    if (t < head) out[t] = static_cast<float>(start + t);
    const int tail = head + 4 * packs + t;
    if (tail < n) out[tail] = static_cast<float>(start + tail);
}

void fill_ramp(float* out, int n, int start) {
    const auto address = reinterpret_cast<std::uintptr_t>(out);
    const int to_boundary = static_cast<int>((16 - address % 16) % 16 / sizeof(float));
    const int head = min(n, to_boundary);
    const int packs = (n - head) / 4;
    ramp_kernel<<<lab::blocks_for(packs), lab::block_size>>>(out, n, start, head, packs);
}
