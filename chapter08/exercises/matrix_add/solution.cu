__global__ void add_row(int* out, const int* in, const int* bias, int rows, int columns) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && column < columns) {
        const int offset = row * columns + column;
        out[offset] = in[offset] + bias[column];
    }
}
