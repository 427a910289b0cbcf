// CUDA's error state, and whether the program ever looked at it: a rejected call is a finding only
// if its error went unchecked.
#pragma once

#include "machine/describe.h"

namespace warpbook::detail {

// Sets the last error, and returns it for the API call to return.
cudaError_t raise_error(cudaError_t code, Fault* fault);

// The program checks for an error. Taking it also clears it.
cudaError_t look_at_last_error();
cudaError_t take_last_error();

// Rejects the API call in progress.
template <class Describe>
cudaError_t fail(cudaError_t code, const char* cause, const Describe& describe) {
    return raise_error(code, &report_on_host(cause, [&](Record& record) {
                           describe(record.text("error", cudaGetErrorName(code)));
                       }));
}
cudaError_t fail(cudaError_t code, const char* reason);

// A kernel has died. The host hears of it when it next waits, and from then on at every call.
void note_kernel_failure(cudaError_t code);
void blame_failure_on(Fault& fault);
bool device_has_failed();
cudaError_t sticky_error();
void reset_errors();

// The host waits for `work`: kernels' text appears, and so does their failure.
cudaError_t synchronize(const Progress& work);

void begin_api_call();

// Set by an engine that cannot call ignore_result. Every error then counts as thrown away, and the
// report says where each was returned, for the tool to judge from the source.
inline bool results_are_out_of_sight = false;

// `undo` is called if the program throws away the result of the call in progress.
void undo_if_ignored(void (*undo)());

// Runs a stream's host function. CUDA does that in a thread of its own, which must not call it.
void run_host_function(cudaHostFn_t function, void* data);
inline thread_local bool in_host_function = false;
cudaError_t refuse_call_in_host_function();

}  // namespace warpbook::detail
