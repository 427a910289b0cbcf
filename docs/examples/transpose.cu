// Transposes a matrix twice: directly, and by way of a tile of shared memory.
constexpr int n = 64, side = 32;

// Neighbouring threads read along a row, and so write down a column.
__global__ void direct(float* out, const float* in) {
    const int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

__global__ void tiled(float* out, const float* in) {
    __shared__ float tile[side][side + 1];
    const int left = blockIdx.x * side, top = blockIdx.y * side;
    tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * n + left + threadIdx.x];
    __syncthreads();
    out[(left + threadIdx.y) * n + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int main() {
    float *out = nullptr, *in = nullptr;
    cudaMalloc(&out, sizeof(float) * n * n);
    cudaMalloc(&in, sizeof(float) * n * n);
    cudaMemset(in, 0, sizeof(float) * n * n);
    const dim3 grid(n / side, n / side), block(side, side);
    direct<<<grid, block>>>(out, in);
    tiled<<<grid, block>>>(out, in);
    return cudaDeviceSynchronize();
}
