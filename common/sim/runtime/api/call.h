// What every function of the runtime API does first.
#pragma once

#include "api/errors.h"
#include "machine/lock.h"

namespace warpbook::detail {

// For a call that needs no device.
template <class Body>
cudaError_t query_call(const Body& body) {
    const std::lock_guard lock(runtime_mutex);
    begin_api_call();
    return body();
}

// For a call that works even after a kernel has died.
template <class Body>
cudaError_t context_call(const Body& body) {
    return query_call([&]() -> cudaError_t {
        return in_host_function ? refuse_call_in_host_function() : body();
    });
}

template <class Body>
cudaError_t api_call(const Body& body) {
    return context_call([&]() -> cudaError_t {
        const cudaError_t failure = sticky_error();
        return failure != cudaSuccess ? failure : body();
    });
}

// `body` takes the stream.
template <class Body>
cudaError_t stream_call(cudaStream_t handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        Stream* stream = find_stream(handle);
        if (stream != nullptr) return body(*stream);
        return fail(cudaErrorInvalidResourceHandle,
                    "the stream is destroyed, or was never created");
    });
}

template <class Body>
cudaError_t flags_call(unsigned flags, unsigned allowed, const Body& body) {
    return api_call([&]() -> cudaError_t {
        if ((flags & ~allowed) == 0) return body();
        return fail(cudaErrorInvalidValue, "it does not take these flags");
    });
}

// Stores a call's result where the program asked for it.
template <class T, class Value>
cudaError_t give(T* result, const Value& value) {
    if (result == nullptr) return fail(cudaErrorInvalidValue, "the pointer for its result is null");
    *result = value;
    return cudaSuccess;
}

}  // namespace warpbook::detail
