#include "api/errors.h"

#include <set>
#include <utility>

#include "machine/device_output.h"
#include "machine/error_text.h"
#include "machine/lock.h"

namespace warpbook::detail {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local Fault* just_returned = nullptr;  // by the latest API call
thread_local void (*undo_latest_call)() = nullptr;

auto& unchecked = *new std::set<Fault*>;
cudaError_t kernel_failure = cudaSuccess;
bool failure_is_known = false;
Fault* failure_to_check = nullptr;

void mark_unchecked(Fault& fault) {
    fault.ignored = true;
    unchecked.insert(&fault);
}

}  // namespace

void begin_api_call() {
    if (calling_thread() != nullptr) {
        stop_unsupported("runtime API calls and launches inside a kernel");
    }
    // The last call's result was not thrown away, so the program has seen it.
    if (std::exchange(just_returned, nullptr) == failure_to_check) failure_to_check = nullptr;
    undo_latest_call = nullptr;
}

void undo_if_ignored(void (*undo)()) { undo_latest_call = undo; }

void run_host_function(cudaHostFn_t function, void* data) {
    const cudaError_t callers_error = std::exchange(last_error, cudaSuccess);
    in_host_function = true;
    function(data);
    in_host_function = false;
    last_error = callers_error;
    just_returned = nullptr;
}

cudaError_t refuse_call_in_host_function() {
    return fail(cudaErrorNotPermitted, "call-in-host-function", [](Record&) {});
}

cudaError_t look_at_last_error() {
    if (last_error == cudaSuccess) return last_error;
    for (Fault* fault : std::exchange(unchecked, {})) fault->ignored = false;
    if (failure_is_known) failure_to_check = nullptr;
    if (failure_to_check != nullptr) mark_unchecked(*failure_to_check);
    return last_error;
}

cudaError_t take_last_error() {
    look_at_last_error();
    return std::exchange(last_error, cudaSuccess);
}

cudaError_t raise_error(cudaError_t code, Fault* fault) {
    just_returned = fault;
    if (results_are_out_of_sight && fault != nullptr) {
        note_error_returned(*fault, capture_stack());
        ignore_result();
    }
    return last_error = code;
}

void ignore_result() {
    const std::lock_guard lock(runtime_mutex);
    if (Fault* fault = std::exchange(just_returned, nullptr)) mark_unchecked(*fault);
    if (const auto undo = std::exchange(undo_latest_call, nullptr)) undo();
}

cudaError_t fail(cudaError_t code, const char* reason) {
    return fail(code, "api-error", [&](Record& record) { record.text("reason", reason); });
}

void note_kernel_failure(cudaError_t code) { kernel_failure = code; }

void blame_failure_on(Fault& fault) {
    failure_to_check = &fault;
    mark_unchecked(fault);
}

bool device_has_failed() { return kernel_failure != cudaSuccess; }

cudaError_t sticky_error() {
    if (!failure_is_known) return cudaSuccess;
    if (failure_to_check != nullptr) failure_to_check->ignored = false;
    return raise_error(kernel_failure, failure_to_check);
}

void reset_errors() {
    last_error = cudaSuccess;
    if (!device_has_failed()) return;
    // Not even a reset revives the device: the process has to start again.
    kernel_failure = cudaErrorDevicesUnavailable;
    failure_is_known = true;
}

cudaError_t synchronize(const Progress& work) {
    wait_on_host(work);
    flush_device_output();
    failure_is_known = device_has_failed();
    return sticky_error();
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).description; }
