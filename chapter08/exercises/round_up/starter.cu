__global__ void negate_kernel(int* out, const int* in, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = -in[i];
}

// PLANTED BUG: somewhere in this function.
void negate(int* out, const int* in, int n) {
    const int block = 256;
    const int blocks = n / block;
    negate_kernel<<<blocks, block>>>(out, in, n);
}
