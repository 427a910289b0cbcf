// Products of n x n matrices, without tensor cores.
#include "../cases.cuh"

template <bool XWalksRows>
__global__ void naive(const float* a, const float* b, float* c, int n) {
    const int row = XWalksRows ? thread_number() : thread_row();
    const int column = XWalksRows ? thread_row() : thread_number();
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

template <int Tile, class T>
__global__ void tiled(const T* a, const T* b, T* c, int n) {
    __shared__ T a_tile[Tile][Tile], b_tile[Tile][Tile];
    const int x = threadIdx.x, y = threadIdx.y, row = thread_row(), column = thread_number();
    T sum = 0;
    for (int start = 0; start < n; start += Tile) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < Tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

// Each of 16 x 16 threads computes Patch x Patch results.
template <int Patch>
__global__ void __launch_bounds__(block) patches(const float* a, const float* b, float* c, int n) {
    constexpr int side = 16 * Patch, depth = 8;
    __shared__ float a_tile[depth][side], b_tile[depth][side];
    const int t = threadIdx.x, top = blockIdx.y * side, left = blockIdx.x * side;
    const int y = t / 16 * Patch, x = t % 16 * Patch;
    float sums[Patch][Patch] = {};
    for (int start = 0; start < n; start += depth) {
        for (int round = 0; round < side * depth / block; ++round) {
            const int i = round * block + t;
            a_tile[i % depth][i / depth] = a[(top + i / depth) * n + start + i % depth];
            b_tile[i / side][i % side] = b[(start + i / side) * n + left + i % side];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < depth; ++k) {
            for (int i = 0; i < Patch; ++i) {
                for (int j = 0; j < Patch; ++j) sums[i][j] += a_tile[k][y + i] * b_tile[k][x + j];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < Patch; ++i) {
        for (int j = 0; j < Patch; ++j) c[(top + y + i) * n + left + x + j] = sums[i][j];
    }
}

void try_cases() {
    constexpr int most = 16 * million;
    float *a = random_values(most), *b = random_values(most), *c = room_for<float>(most);
    double *wide = random_values<double>(most), *wide_c = room_for<double>(most);
    for (const int n : {256, 1024, 4096}) {
        const auto grid = [n](int side) { return dim3(n / side, n / side); };
        if (n < 4096) {
            try_case("matmul", "x walks rows", n,
                     [&] { naive<true><<<grid(32), dim3(32, 32)>>>(a, b, c, n); });
        }
        try_case("matmul", "naive", n,
                 [&] { naive<false><<<grid(16), dim3(16, 16)>>>(a, b, c, n); });
        try_case("matmul", "tiles of 16", n,
                 [&] { tiled<16><<<grid(16), dim3(16, 16)>>>(a, b, c, n); });
        try_case("matmul", "tiles of 32", n,
                 [&] { tiled<32><<<grid(32), dim3(32, 32)>>>(a, b, c, n); });
        try_case("matmul", "doubles", n,
                 [&] { tiled<16><<<grid(16), dim3(16, 16)>>>(wide, wide, wide_c, n); });
        try_case("matmul", "patches of 4", n, [&] { patches<4><<<grid(64), block>>>(a, b, c, n); });
        try_case("matmul", "patches of 8", n,
                 [&] { patches<8><<<grid(128), block>>>(a, b, c, n); });
    }
}
