// Copies and memsets, in one general form: rows of bytes, at a pitch.
#pragma once

#include <optional>

#include "api/capture.h"

namespace warpbook::detail {

struct TransferSide {
    const void* pointer = nullptr;
    std::size_t pitch = 0;
    bool is_symbol = false;
    std::size_t symbol_offset = 0;
};

struct TransferRequest {
    const char* call;
    TransferSide to, from;
    std::size_t width, height;
    cudaMemcpyKind kind;
    std::optional<cudaStream_t> stream;  // given by the asynchronous forms
    std::optional<int> fill = {};        // a memset, which has no `from`
    // A library that works on the host fetches an operand or delivers a result. On a GPU that
    // would be a kernel's access, which the host does not wait for.
    bool is_librarys_own = false;
};

cudaError_t run_transfer(const TransferRequest& request);
Work as_work(const TransferRequest& request);

}  // namespace warpbook::detail
