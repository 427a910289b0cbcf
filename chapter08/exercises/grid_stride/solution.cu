__global__ void add_into(int* total, const int* in, int n) {
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    const int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride) total[i] += in[i];
}
