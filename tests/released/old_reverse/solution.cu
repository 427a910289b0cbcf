__global__ void reverse_pieces(int* data, int n) {
    __shared__ int tile[256];
    const int start = blockIdx.x * blockDim.x, t = threadIdx.x;
    const int length = min(n - start, static_cast<int>(blockDim.x));
    if (t < length) tile[t] = data[start + t];
    __syncthreads();  // outside the guard, since every thread of the block must reach it
    if (t < length) data[start + t] = tile[length - 1 - t];
}
