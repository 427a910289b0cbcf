__global__ void add_offset(int* out, const int* in, int offset, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + offset;
}
