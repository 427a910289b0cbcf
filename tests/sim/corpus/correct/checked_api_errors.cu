#include "../corpus.h"

__device__ int variable;

int main() {
    char host[64] = {}, *data = fresh<char>(32), *huge = nullptr;
    show(cudaMemcpy(data, host, 33, cudaMemcpyHostToDevice));
    show(cudaPeekAtLastError());
    show(cudaGetLastError());
    show(cudaGetLastError());
    show(cudaMemcpy(data, host, 8, cudaMemcpyDeviceToHost));
    show(cudaMemcpy(data, fresh<char>(8), 8, cudaMemcpyHostToDevice));
    show(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    show(cudaMemcpy2D(data, 8, host, 4, 8, 2, cudaMemcpyHostToDevice));
    show(cudaMemset(host, 0, 8));
    show(cudaMemcpyToSymbol(host, host, 4));
    show(cudaMemcpyToSymbol(variable, host, 5));
    show(cudaMemcpyToSymbol(variable, host, 4, 0, cudaMemcpyDeviceToHost));
    show(cudaMalloc(&huge, size_t{1} << 50));
    show(cudaSetDevice(99));
    show(cudaStreamDestroy(nullptr));
    show(cudaEventRecord(nullptr));
    show(cudaHostUnregister(host));
    show(cudaFreeHost(data));
    show(cudaFree(data + 1));
    show(cudaFree(data));
    show(cudaFree(data));
    cudaMemcpy(data, host, 8, cudaMemcpyHostToDevice);  // checked on the next line
    puts(cudaGetErrorString(cudaGetLastError()));
}
