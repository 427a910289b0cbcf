// Set-up and printing for the corpus, so that each program shows only its point.
#pragma once

#include <cstdio>
#include <vector>

template <class T>
T* fresh(int n) {
    T* data = nullptr;
    cudaMalloc(&data, n * sizeof(T));
    return data;
}

template <class T>
T* zeros(int n) {
    T* data = fresh<T>(n);
    cudaMemset(data, 0, n * sizeof(T));
    return data;
}

// Small whole numbers in no simple order, so that float sums are exact.
template <class T>
T* sample(int n) {
    std::vector<T> values(n);
    for (int i = 0; i < n; ++i) values[i] = static_cast<T>((i * 37 + 11) % 101);
    T* data = fresh<T>(n);
    cudaMemcpy(data, values.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return data;
}

// The first few values, and a sum that changes if any value changes or moves.
template <class T>
void show(const T* data, int n) {
    std::vector<T> values(n);
    cudaMemcpy(values.data(), data, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; ++i) sum += static_cast<double>(values[i]) * (i % 251 + 1);
    for (int i = 0; i < n && i < 16; ++i) std::printf("%.10g ", static_cast<double>(values[i]));
    std::printf("| %.12g\n", sum);
}

inline void show(cudaError_t status) { std::printf("%s\n", cudaGetErrorName(status)); }

__device__ inline int global_id() { return blockIdx.x * blockDim.x + threadIdx.x; }
