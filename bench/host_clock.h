// Timing work that has finished by the time it returns.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

template <class Work>
double median_host_seconds(const Work& work) {
    std::array<double, 11> seconds{};
    for (double& sample : seconds) {
        const auto start = std::chrono::steady_clock::now();
        work();
        sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(seconds.begin(), seconds.end());
    return seconds[seconds.size() / 2];
}
