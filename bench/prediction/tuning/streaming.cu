// Kernels that only move memory.
#include "../cases.cuh"

__global__ void add(const float* a, const float* b, float* sum, int n) {
    const int i = thread_number();
    if (i < n) sum[i] = a[i] + b[i];
}

__global__ void add_four(const float4* a, const float4* b, float4* sum) {
    const int i = thread_number();
    const float4 x = a[i], y = b[i];
    sum[i] = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
}

__global__ void add_by_strides(const float* a, const float* b, float* sum, int n) {
    for (int i = thread_number(); i < n; i += all_threads()) sum[i] = a[i] + b[i];
}

__global__ void add_by_chunks(const float* a, const float* b, float* sum, int chunk) {
    const int first = thread_number() * chunk;
    for (int i = first; i < first + chunk; ++i) sum[i] = a[i] + b[i];
}

__global__ void read_every(const float* in, float* out, int step) {
    out[thread_number()] = in[thread_number() * size_t{1} * step];
}

__global__ void write_every(const float* in, float* out, int step) {
    out[thread_number() * size_t{1} * step] = in[thread_number()];
}

__global__ void gather(const float* table, const unsigned* places, float* out, unsigned mask) {
    out[thread_number()] = table[places[thread_number()] & mask];
}

void try_cases() {
    constexpr int most = 64 * million;
    float *a = random_values(most), *b = random_values(most), *out = room_for<float>(most);
    const auto wide = [](float* data) { return reinterpret_cast<float4*>(data); };
    for (const int n : {million / 16, million, most}) {
        try_case("add", "an element a thread", n, [&] { add<<<n / block, block>>>(a, b, out, n); });
        try_case("add", "blocks of one warp", n, [&] { add<<<n / 32, 32>>>(a, b, out, n); });
        try_case("add", "float4", n,
                 [&] { add_four<<<n / 4 / block, block>>>(wide(a), wide(b), wide(out)); });
        try_case("add", "64 blocks", n, [&] { add_by_strides<<<64, block>>>(a, b, out, n); });
        try_case("add", "chunks of 64", n,
                 [&] { add_by_chunks<<<n / 64 / block, block>>>(a, b, out, 64); });
    }
    try_case("add", "one block", million,
             [&] { add_by_strides<<<1, block>>>(a, b, out, million); });
    for (const int step : {2, 8, 32}) {
        const int blocks = most / step / block;
        try_case("read with gaps", "plain", step,
                 [&] { read_every<<<blocks, block>>>(a, out, step); });
        try_case("write with gaps", "plain", step,
                 [&] { write_every<<<blocks, block>>>(a, out, step); });
    }
    constexpr int count = 8 * million;
    const auto* places = filled<unsigned>(count, scrambled, count);
    for (const int length : {4096, million, 16 * million, most}) {
        try_case("gather", "plain", length,
                 [&] { gather<<<count / block, block>>>(a, places, out, length - 1); });
    }
}
