// `kernels NAME THREADS` runs one kernel, checks it, and prints the launch's seconds.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

constexpr int block = 256, tile = 16;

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

__global__ void tiled_matmul(const float* a, const float* b, float* product, int side) {
    __shared__ float a_tile[tile][tile], b_tile[tile][tile];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int start = 0; start < side; start += tile) {
        a_tile[y][x] = a[row * side + start + x];
        b_tile[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    product[row * side + column] = sum;
}

float* upload(const std::vector<float>& values) {
    float* data = nullptr;
    cudaMalloc(&data, values.size() * sizeof(float));
    cudaMemcpy(data, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
    return data;
}

int main(int argc, char** argv) {
    const std::string name = argc < 2 ? "vector_add" : argv[1];
    const bool adds = name == "vector_add", sums = name == "block_sums";
    const int n = argc < 3 ? block : std::stoi(argv[2]), side = static_cast<int>(std::sqrt(n));
    const int value = adds ? 2 : sums ? block : side;
    const std::vector<float> ones(n, 1), expected(sums ? n / block : n, static_cast<float>(value));
    float *a = upload(ones), *b = upload(ones), *out = nullptr;
    cudaMalloc(&out, expected.size() * sizeof(float));

    const auto start = std::chrono::steady_clock::now();
    if (adds) {
        vector_add<<<n / block, block>>>(a, b, out, n);
    } else if (sums) {
        block_sums<<<n / block, block>>>(a, out);
    } else {
        tiled_matmul<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(a, b, out, side);
    }
    cudaDeviceSynchronize();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    std::vector<float> actual(expected.size());
    cudaMemcpy(actual.data(), out, actual.size() * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("%.6f\n", took.count());
    return actual == expected ? 0 : 1;
}
