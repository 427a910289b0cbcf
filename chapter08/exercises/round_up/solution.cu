__global__ void negate_kernel(int* out, const int* in, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = -in[i];
}

void negate(int* out, const int* in, int n) {
    if (n == 0) return;  // CUDA refuses a grid of no blocks
    const int block = 256;
    const int blocks = (n + block - 1) / block;
    negate_kernel<<<blocks, block>>>(out, in, n);
}
