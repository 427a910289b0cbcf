// Timing work on the GPU. A launch returns at once, so a host clock would time only the asking.
#pragma once

#include <algorithm>
#include <array>

#include "check.cuh"

namespace lab {
namespace detail {

class Event {
  public:
    Event() { LAB_CHECK(cudaEventCreate(&event_)); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { cudaEventDestroy(event_); }

    void record() { LAB_CHECK(cudaEventRecord(event_)); }

    float milliseconds_since(const Event& start) const {
        float milliseconds = 0;
        LAB_CHECK(cudaEventSynchronize(event_));
        LAB_CHECK(cudaEventElapsedTime(&milliseconds, start.event_, event_));
        return milliseconds;
    }

  private:
    cudaEvent_t event_ = nullptr;
};

}  // namespace detail

// The median time of one `work()` in the default stream, over 11 batches of 5.
template <class Work>
double median_seconds(const Work& work) {
    constexpr int batch = 5;
    std::array<float, 11> milliseconds{};
    detail::Event start, stop;
    for (float& sample : milliseconds) {
        work();  // warms up, and keeps the GPU busy while the host issues the batch
        start.record();
        for (int i = 0; i < batch; ++i) work();
        stop.record();
        check_launch("the timed work");
        sample = stop.milliseconds_since(start);
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    return milliseconds[milliseconds.size() / 2] / 1e3 / batch;
}

}  // namespace lab
