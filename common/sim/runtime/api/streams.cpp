// The runtime API: streams and events.
#include <chrono>
#include <map>
#include <optional>

#include "api/call.h"

namespace warpbook::detail {
namespace {

using Clock = std::chrono::steady_clock;

struct Event {
    bool timed = true;
    Progress progress;
    std::optional<Clock::time_point> recorded_at;
};

auto& events = *new std::map<cudaEvent_t, Event>;
std::uintptr_t events_created = 0;

template <class Body>
cudaError_t event_call(cudaEvent_t handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        const auto found = events.find(handle);
        if (found != events.end()) return body(found->second);
        return fail(cudaErrorInvalidResourceHandle, "the event is destroyed, or was never created");
    });
}

cudaError_t elapsed_time(float* milliseconds, const Event& start, const Event& stop) {
    if (!start.recorded_at || !stop.recorded_at || !start.timed || !stop.timed) {
        return fail(cudaErrorInvalidResourceHandle, "both events must be recorded, with timing");
    }
    report("timing", 0, describe_here);
    const std::chrono::duration<float, std::milli> span = *stop.recorded_at - *start.recorded_at;
    return give(milliseconds, span.count());
}

}  // namespace

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return api_call([&] {
        Stream& created = create_stream((flags & cudaStreamNonBlocking) == 0);
        return give(stream, reinterpret_cast<cudaStream_t>(&created));
    });
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return api_call([&] {
        if (least != nullptr) *least = 0;
        if (greatest != nullptr) *greatest = -5;
        return cudaSuccess;
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return stream_call(handle, [&](Stream& stream) {
        if (static_cast<void*>(&stream) != handle) {
            return fail(cudaErrorInvalidResourceHandle, "a default stream cannot be destroyed");
        }
        stream.exists = false;
        return cudaSuccess;
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    return stream_call(handle, [](Stream& stream) {
        return synchronize(stream.number == 0 ? progress_before_next(stream) : stream.progress);
    });
}

// The work has always been done by now, and an answer of "done" is as good as a wait.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned /*flags*/) {
    return stream_call(handle, [&](Stream& stream) {
        return event_call(event, [&](const Event& awaited) {
            merge(stream.progress, awaited.progress);
            return cudaSuccess;
        });
    });
}

// The function may signal the host in ways that cannot be seen here, so the host counts as waiting.
cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
    const cudaError_t status = stream_call(handle, [](Stream& stream) {
        wait_on_host(progress_before_next(stream));
        return cudaSuccess;
    });
    if (status == cudaSuccess) function(data);  // outside the lock: it may wait for another thread
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
    auto call = [&] { callback(stream, cudaSuccess, data); };
    return cudaLaunchHostFunc(
        stream, [](void* erased) { (*static_cast<decltype(call)*>(erased))(); }, &call);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return api_call([&] {
        auto* const handle = reinterpret_cast<cudaEvent_t>(++events_created);
        events[handle].timed = (flags & cudaEventDisableTiming) == 0;
        return give(event, handle);
    });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t handle) {
    return event_call(handle, [&](Event&) {
        events.erase(handle);
        return cudaSuccess;
    });
}

cudaError_t cudaEventRecord(cudaEvent_t handle, cudaStream_t stream_handle) {
    return stream_call(stream_handle, [&](Stream& stream) {
        return event_call(handle, [&](Event& event) {
            event.progress = stream.progress = progress_before_next(stream);
            event.recorded_at = Clock::now();
            return cudaSuccess;
        });
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
    return event_call(handle, [](const Event& event) { return synchronize(event.progress); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return event_call(start, [&](const Event& first) {
        return event_call(
            stop, [&](const Event& last) { return elapsed_time(milliseconds, first, last); });
    });
}
