// Transposes of an n x n matrix.
#include "../cases.cuh"

constexpr int tile = 32, rows_at_once = 8;

__global__ void reading_rows(const float* in, float* out, int n) {
    out[thread_number() * n + thread_row()] = in[thread_row() * n + thread_number()];
}

__global__ void writing_rows(const float* in, float* out, int n) {
    out[thread_row() * n + thread_number()] = in[thread_number() * n + thread_row()];
}

template <int Padding>
__global__ void through_a_tile(const float* in, float* out, int n) {
    __shared__ float staged[tile][tile + Padding];
    const int x = threadIdx.x, left = blockIdx.x * tile, top = blockIdx.y * tile;
    for (int i = 0; i < tile; i += rows_at_once) {
        staged[threadIdx.y + i][x] = in[(top + threadIdx.y + i) * n + left + x];
    }
    __syncthreads();
    for (int i = 0; i < tile; i += rows_at_once) {
        out[(left + threadIdx.y + i) * n + top + x] = staged[x][threadIdx.y + i];
    }
}

void try_cases() {
    float *in = random_values(64 * million), *out = room_for<float>(64 * million);
    for (const int n : {512, 1536, 8192}) {
        const dim3 threads(tile, rows_at_once), each(n / tile, n / rows_at_once),
            tiles(n / tile, n / tile);
        try_case("transpose", "reading rows", n,
                 [&] { reading_rows<<<each, threads>>>(in, out, n); });
        try_case("transpose", "writing rows", n,
                 [&] { writing_rows<<<each, threads>>>(in, out, n); });
        try_case("transpose", "a tile", n,
                 [&] { through_a_tile<0><<<tiles, threads>>>(in, out, n); });
        try_case("transpose", "a padded tile", n,
                 [&] { through_a_tile<1><<<tiles, threads>>>(in, out, n); });
    }
}
