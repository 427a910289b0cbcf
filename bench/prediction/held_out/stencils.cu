// Each result depends on its neighbours in an n x n grid, or in a row.
#include "../cases.cuh"

constexpr int tile = 16, radius = 3, width = 2 * radius + 1;

template <bool XWalksRows>
__global__ void five_points(const float* in, float* out, int n) {
    const int row = XWalksRows ? thread_number() : thread_row();
    const int column = XWalksRows ? thread_row() : thread_number();
    if (row == 0 || column == 0 || row == n - 1 || column == n - 1) return;
    const int i = row * n + column;
    out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

__global__ void seven_points(const float* in, float* out, int n) {
    const int x = thread_number(), y = thread_row(), plane = n * n;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
    for (int z = 1; z < n - 1; ++z) {
        const int i = z * plane + y * n + x;
        out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - plane] + in[i + plane] -
                 6 * in[i];
    }
}

__global__ void blur(const float* in, const float* filter, float* out, int n, int reach) {
    float sum = 0;
    for (int i = -reach; i <= reach; ++i) {
        for (int j = -reach; j <= reach; ++j) {
            const int row = thread_row() + i, column = thread_number() + j;
            if (row < 0 || row >= n || column < 0 || column >= n) continue;
            sum += in[row * n + column] * filter[(i + reach) * (2 * reach + 1) + j + reach];
        }
    }
    out[thread_row() * n + thread_number()] = sum;
}

__constant__ float weights[width][width];

__global__ void blur_from_a_tile(const float* in, float* out, int n) {
    constexpr int side = tile + 2 * radius;
    __shared__ float staged[side][side];
    for (int i = threadIdx.y * tile + threadIdx.x; i < side * side; i += tile * tile) {
        const int row = blockIdx.y * tile + i / side - radius,
                  column = blockIdx.x * tile + i % side - radius;
        const bool is_inside = row >= 0 && row < n && column >= 0 && column < n;
        staged[i / side][i % side] = is_inside ? in[row * n + column] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < width; ++i) {
        for (int j = 0; j < width; ++j) {
            sum += staged[threadIdx.y + i][threadIdx.x + j] * weights[i][j];
        }
    }
    out[thread_row() * n + thread_number()] = sum;
}

void try_cases() {
    float *in = random_values(64 * million), *out = room_for<float>(64 * million);
    const float* filter = random_values(width * width);
    LAB_CHECK(cudaMemcpyToSymbol(weights, filter, sizeof weights, 0, cudaMemcpyDeviceToDevice));
    const dim3 threads(tile, tile);
    for (const int n : {1024, 8192}) {
        const dim3 grid(n / tile, n / tile);
        try_case("five points", "x walks columns", n,
                 [&] { five_points<false><<<grid, threads>>>(in, out, n); });
        try_case("five points", "x walks rows", n,
                 [&] { five_points<true><<<grid, threads>>>(in, out, n); });
        try_case("blur", "naive", n, [&] { blur<<<grid, threads>>>(in, filter, out, n, radius); });
        try_case("blur", "a tile", n, [&] { blur_from_a_tile<<<grid, threads>>>(in, out, n); });
    }
    for (const int n : {128, 384}) {
        try_case("seven points", "a column a thread", n,
                 [&] { seven_points<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, out, n); });
    }
}
