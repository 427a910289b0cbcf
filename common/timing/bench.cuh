// What the microbenchmarks of `warpbook calibrate` share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>

#include "lab/check.cuh"
#include "stopwatch.cuh"

constexpr int warp_size = 32, full_block = 1024;
constexpr size_t kib = 1024, mib = 1024 * kib;

// The GPU, and some of its memory. That holds zeros, which the compiler cannot know.
struct Bench {
    static constexpr size_t most_bytes = 1024 * mib;

    Bench() {
        LAB_CHECK(cudaGetDeviceProperties(&device, 0));
        while (bytes > device.totalGlobalMem / 4) bytes /= 2;
        LAB_CHECK(cudaMalloc(&memory, bytes));
        LAB_CHECK(cudaMemset(memory, 0, bytes));
    }

    template <class T>
    T* as() const {
        return static_cast<T*>(memory);
    }

    cudaDeviceProp device{};
    void* memory = nullptr;
    size_t bytes = most_bytes;
    double launch_microseconds = 0, megahertz = 0;
};

inline void section(const char* name) { std::printf("\n[%s]\n", name); }
inline void give(const char* key, double value) { std::printf("%s = %.6g\n", key, value); }

template <class Launch>
double median_microseconds(const Launch& launch) {
    std::array<float, 7> times{};
    for (float& time : times) time = warpbook::detail::microseconds_of(launch);
    lab::check_launch("a microbenchmark");
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Without the launch's own time.
template <class Launch>
double work_microseconds(const Bench& bench, const Launch& launch) {
    return median_microseconds(launch) - bench.launch_microseconds;
}
