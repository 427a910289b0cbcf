#include "../corpus.h"

template <int Tile>
__global__ void multiply(float* c, const float* a, const float* b, int m, int n, int k) {
    __shared__ float a_tile[Tile][Tile], b_tile[Tile][Tile + 1];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
    float sum = 0;
    for (int base = 0; base < k; base += Tile) {
        a_tile[y][x] = row < m && base + x < k ? a[row * k + base + x] : 0;
        b_tile[y][x] = base + y < k && column < n ? b[(base + y) * n + column] : 0;
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads();
    }
    if (row < m && column < n) c[row * n + column] = sum;
}

int main() {
    float *c = fresh<float>(35 * 21), *a = sample<float>(35 * 40), *b = sample<float>(40 * 21);
    multiply<16><<<dim3(2, 3), dim3(16, 16)>>>(c, a, b, 35, 21, 40);
    show(c, 35 * 21);
    multiply<32><<<dim3(1, 2), dim3(32, 32)>>>(c, a, b, 35, 21, 40);
    show(c, 35 * 21);
}
