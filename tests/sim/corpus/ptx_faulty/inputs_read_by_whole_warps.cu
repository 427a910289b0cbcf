// The checks keep one record for a row that a whole warp has read. Each lane must still be found.
#include "../corpus.h"

constexpr int n = 256;

__global__ void copy(const int* in, int* out) { out[global_id()] = in[global_id()]; }

__global__ void copy_and_spoil(int* in, int* out) {
    out[global_id()] = in[global_id()];
    if (global_id() == 200) in[37] = 0;  // PLANTED BUG: race "thread (37,0,0) of block (0,0,0)"
}

int main() {
    copy_and_spoil<<<n / 64, 64>>>(sample<int>(n), fresh<int>(n));

    int *in = sample<int>(n), *out = fresh<int>(n);
    cudaDeviceSynchronize();
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    copy<<<n / 64, 64, 0, stream>>>(in, out);
    cudaMemset(in + 101, 0, 4);  // PLANTED BUG: race "thread (37,0,0) of block (1,0,0)"
    cudaDeviceSynchronize();
}
