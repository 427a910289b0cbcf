// A launch that is too large for the simulator to run whole. Run it with --predict.
constexpr int n = 4096, side = 16;

__global__ void matmul(const float* a, const float* b, float* c) {
    const int row = blockIdx.y * side + threadIdx.y, column = blockIdx.x * side + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

int main() {
    constexpr size_t elements = size_t{n} * n;
    float* matrices = nullptr;
    cudaMalloc(&matrices, 3 * elements * sizeof(float));
    cudaMemset(matrices, 0, 2 * elements * sizeof(float));
    matmul<<<dim3(n / side, n / side), dim3(side, side)>>>(matrices, matrices + elements,
                                                           matrices + 2 * elements);
    return cudaFree(matrices) == cudaSuccess ? 0 : 1;
}
