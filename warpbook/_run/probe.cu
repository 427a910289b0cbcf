// Exits with 0 if a kernel runs on this machine's GPU.
#include <cstdio>

__device__ int answer = 0;

__global__ void store_answer() { answer = 42; }

int main() {
    store_answer<<<1, 1>>>();
    int seen = 0;
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&seen, answer, sizeof seen);
    if (seen == 42) return 0;
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
}
