// Launches a small kernel again and again. The arguments are the launches, its blocks and its
// rounds.
#include <string>

constexpr int block = 256;

__global__ void halve(float* values, int rounds) {
    float& value = values[blockIdx.x * block + threadIdx.x];
    for (int round = 0; round < rounds; ++round) value = value * 0.5f + 1;
}

int main(int /*argc*/, char** argv) {
    const int launches = std::stoi(argv[1]), blocks = std::stoi(argv[2]);
    const size_t bytes = sizeof(float) * blocks * block;
    float* values = nullptr;
    cudaMalloc(&values, bytes);
    cudaMemset(values, 0, bytes);
    for (int i = 0; i < launches; ++i) halve<<<blocks, block>>>(values, std::stoi(argv[3]));
    return cudaFree(values) == cudaSuccess ? 0 : 1;
}
