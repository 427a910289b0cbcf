// `kernels NAME THREADS` runs one kernel, checks it, and prints the launch's seconds.
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

constexpr int block = 256;

__global__ void vector_add(const float* a, const float* b, float* sum, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

__global__ void block_sums(const float* a, float* sums) {
    __shared__ float partial[block];
    const int t = threadIdx.x;
    partial[t] = a[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (int half_width = block / 2; half_width > 0; half_width /= 2) {
        if (t < half_width) partial[t] += partial[t + half_width];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

float* upload(const std::vector<float>& values) {
    float* data = nullptr;
    cudaMalloc(&data, values.size() * sizeof(float));
    cudaMemcpy(data, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
    return data;
}

int main(int argc, char** argv) {
    const bool adds = argc < 2 || std::string(argv[1]) == "vector_add";
    const int n = argc < 3 ? block : std::stoi(argv[2]);
    const std::vector<float> ones(n, 1), expected(adds ? n : n / block, adds ? 2 : block);
    float *a = upload(ones), *b = upload(ones), *out = nullptr;
    cudaMalloc(&out, expected.size() * sizeof(float));

    const auto start = std::chrono::steady_clock::now();
    if (adds) {
        vector_add<<<n / block, block>>>(a, b, out, n);
    } else {
        block_sums<<<n / block, block>>>(a, out);
    }
    cudaDeviceSynchronize();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    std::vector<float> actual(expected.size());
    cudaMemcpy(actual.data(), out, actual.size() * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("%.6f\n", took.count());
    return actual == expected ? 0 : 1;
}
