// The one way in which Warpbook times a launch: for cards, and beside predictions.
#pragma once

#include <cuda_runtime.h>

namespace warpbook::detail {

static __global__ void hold_stream(long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) continue;
}

// The GPU is kept busy while the host issues the launch, so the host's own time is left out.
template <class Launch>
float microseconds_of(const Launch& launch, cudaStream_t stream = nullptr) {
    constexpr long long enough_cycles = 200'000;
    cudaEvent_t start = nullptr, stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    hold_stream<<<1, 1, 0, stream>>>(enough_cycles);
    cudaEventRecord(start, stream);
    launch();
    cudaEventRecord(stop, stream);
    cudaEventSynchronize(stop);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return 1000 * milliseconds;
}

}  // namespace warpbook::detail
