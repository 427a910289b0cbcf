// Copies and memsets, in one general form: rows of bytes, at a pitch.
#pragma once

#include <optional>

#include "machine/cuda_types.h"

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
};

cudaError_t run_transfer(const TransferRequest& request);

}  // namespace warpbook::detail
