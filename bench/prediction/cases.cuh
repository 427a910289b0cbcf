// What the kernels that test the time model share. A case is one launch, with a name and a size.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "lab/check.cuh"

constexpr int block = 256, million = 1 << 20;

__device__ inline int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline int all_threads() { return gridDim.x * blockDim.x; }
__device__ inline int thread_row() { return blockIdx.y * blockDim.y + threadIdx.y; }

__host__ __device__ inline unsigned scrambled(unsigned x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

__device__ inline float warp_sum(float x) {
    for (int gap = 16; gap > 0; gap /= 2) x += __shfl_xor_sync(~0U, x, gap);
    return x;
}

template <class T>
T* room_for(size_t count) {
    T* data = nullptr;
    LAB_CHECK(cudaMalloc(&data, count * sizeof(T)));
    return data;
}

// Element i is `rule(i % period)`. The host makes it, so that no launch is needed.
template <class T, class Rule>
T* filled(size_t count, const Rule& rule, size_t period = million) {
    std::vector<T> values(std::min(count, period));
    for (unsigned i = 0; i < values.size(); ++i) values[i] = rule(i);
    T* const data = room_for<T>(count);
    for (size_t done = 0; done < count; done += period) {
        const size_t bytes = std::min(period, count - done) * sizeof(T);
        LAB_CHECK(cudaMemcpy(data + done, values.data(), bytes, cudaMemcpyHostToDevice));
    }
    return data;
}

// From 0 to 1.
template <class T = float>
T* random_values(size_t count) {
    return filled<T>(
        count, [](unsigned i) { return T(static_cast<float>(scrambled(i) >> 8) * 0x1p-24f); });
}

// Versions of one job do the same work at one size, so they can be ranked. A GPU repeats each.
template <class Launch>
void try_case(const char* job, const char* version, int size, const Launch& launch) {
    const char* const repeats = std::getenv("REPEATS");
    for (long i = repeats != nullptr ? std::strtol(repeats, nullptr, 10) : 1; i > 0; --i) {
        std::printf("%s\t%s\t%d\n", job, version, size);
        launch();
        lab::check_launch(version);
    }
}

void try_cases();

int main() try {  // NOLINT(misc-definitions-in-headers): each program has one file
    try_cases();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
