// The runtime API: streams and events.
#include "api/streams.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <utility>

#include "api/call.h"
#include "api/capture.h"

namespace warpbook::detail {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int greatest_priority = -5;

struct Event {
    bool timed = true;
    Progress progress;
    std::optional<Clock::time_point> recorded_at;
    std::optional<Progress> called_unfinished;
    Fault* timed_too_early = nullptr;  // no mistake after all, if the program goes on to poll
    CapturePoint captured;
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

// Work has always been done by now, but a program must not count on that. So unless the host has
// waited, it is first called unfinished. A program that looks at that answer and asks again is
// polling, and is then told that the work is done.
bool seems_finished(const Progress& work, std::optional<Progress>& called_unfinished) {
    if (host_has_waited_for(work)) return true;
    if (called_unfinished && !host_has_waited_for(*called_unfinished)) return true;
    called_unfinished = work;
    static thread_local std::optional<Progress>* latest = nullptr;
    latest = &called_unfinished;
    undo_if_ignored([] { latest->reset(); });
    return false;
}

// An answer of "done" is as good as a wait. "Not ready" is no error, and is not kept as the last.
cudaError_t query(const Progress& work, std::optional<Progress>& called_unfinished) {
    return seems_finished(work, called_unfinished) ? synchronize(work) : cudaErrorNotReady;
}

cudaError_t elapsed_time(float* milliseconds, Event& start, Event& stop) {
    if (!start.recorded_at || !stop.recorded_at || !start.timed || !stop.timed) {
        return fail(cudaErrorInvalidResourceHandle, "both events must be recorded, with timing");
    }
    for (Event* event : {&stop, &start}) {
        if (host_has_waited_for(event->progress)) continue;
        if (!seems_finished(event->progress, event->called_unfinished)) {
            event->timed_too_early = &report_on_host("event-not-ready", [](Record&) {});
            return cudaErrorNotReady;
        }
        if (Fault* first_try = std::exchange(event->timed_too_early, nullptr)) {
            ++first_try->withdrawn;
        }
        wait_on_host(event->progress);
    }
    report("timing", 0, describe_here);
    const std::chrono::duration<float, std::milli> span = *stop.recorded_at - *start.recorded_at;
    return give(milliseconds, span.count());
}

}  // namespace

void destroy_events() { events.clear(); }

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return flags_call(flags, cudaStreamNonBlocking, [&] {
        auto* const handle = create_stream(flags != cudaStreamNonBlocking);
        find_stream(handle)->flags = flags;
        find_stream(handle)->priority = std::clamp(priority, greatest_priority, 0);
        return give(stream, handle);
    });
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int* priority) {
    return stream_call(handle, [&](Stream& stream) { return give(priority, stream.priority); });
}
cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned* flags) {
    return stream_call(handle, [&](Stream& stream) { return give(flags, stream.flags); });
}
cudaError_t cudaStreamGetId(cudaStream_t handle, unsigned long long* id) {
    return stream_call(handle, [&](Stream& stream) { return give(id, stream.number); });
}
cudaError_t cudaStreamGetDevice(cudaStream_t handle, int* device) {
    return stream_call(handle, [&](Stream&) { return give(device, 0); });
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return api_call([&] {
        if (least != nullptr) *least = 0;
        if (greatest != nullptr) *greatest = greatest_priority;
        return cudaSuccess;
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return stream_call(handle, [](const Stream& stream) {
        if (destroy_stream(stream)) return cudaSuccess;
        return fail(cudaErrorInvalidResourceHandle, "a default stream cannot be destroyed");
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    return stream_call(handle, [&](const Stream& stream) {
        if (is_capturing(handle)) return refuse_wait_in_capture(capture_point_of(handle));
        return synchronize(work_in(stream));
    });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    return stream_call(
        handle, [](Stream& stream) { return query(work_in(stream), stream.called_unfinished); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    const auto wait = [&](Stream& stream) {
        return event_call(event, [&](const Event& awaited) {
            if (awaited.captured.is_live()) join_capture(handle, awaited.captured);
            wait_in_stream(stream, awaited.progress);
            return cudaSuccess;
        });
    };
    return flags_call(flags, 0, [&] { return stream_call(handle, wait); });
}

// The function may signal the host in ways that cannot be seen here, so the host counts as waiting.
cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
    bool is_due = false;
    const cudaError_t status = stream_call(handle, [&](const Stream& stream) {
        if (function == nullptr) return fail(cudaErrorInvalidValue, "the function is null");
        if (is_capturing(handle)) {
            return capture(handle, "a host function", [=](cudaStream_t later) {
                return cudaLaunchHostFunc(later, function, data);
            });
        }
        wait_on_host(progress_before_next(stream));
        is_due = true;
        return cudaSuccess;
    });
    // Outside the lock, since it may wait for another thread.
    if (is_due) run_host_function(function, data);
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
    const cudaError_t status = flags_call(flags, 0, [] { return cudaSuccess; });
    if (status != cudaSuccess) return status;
    auto call = [&] { callback(stream, cudaSuccess, data); };
    return cudaLaunchHostFunc(
        stream, [](void* erased) { (*static_cast<decltype(call)*>(erased))(); }, &call);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    constexpr unsigned interprocess = 4;
    const unsigned untimed_only = (flags & cudaEventDisableTiming) != 0 ? interprocess : 0;
    return flags_call(flags, cudaEventBlockingSync | cudaEventDisableTiming | untimed_only, [&] {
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
            event.captured = {};
            if (is_capturing(stream_handle)) {
                return give(&event.captured, capture_point_of(stream_handle));
            }
            // Even in an idle stream, an event takes a moment to happen.
            end_operation(issue(stream, "cudaEventRecord").operation);
            event.progress = stream.progress;
            event.timed_too_early = nullptr;
            event.recorded_at = Clock::now();
            return cudaSuccess;
        });
    });
}

// Its one flag matters only while a graph is captured.
cudaError_t cudaEventRecordWithFlags(cudaEvent_t handle, cudaStream_t stream, unsigned /*flags*/) {
    return cudaEventRecord(handle, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
    return event_call(handle, [](const Event& event) {
        if (event.captured.is_live()) return refuse_wait_in_capture(event.captured);
        return synchronize(event.progress);
    });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
    return event_call(handle,
                      [](Event& event) { return query(event.progress, event.called_unfinished); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return event_call(start, [&](Event& first) {
        return event_call(stop,
                          [&](Event& last) { return elapsed_time(milliseconds, first, last); });
    });
}
