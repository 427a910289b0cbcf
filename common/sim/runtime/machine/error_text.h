// The names and descriptions of CUDA's error codes.
#pragma once

#include "machine/cuda_types.h"

namespace warpbook::detail {

struct ErrorText {
    const char *name, *description;
};

inline ErrorText text_of(cudaError_t error) {
    switch (error) {
#define WARPBOOK_ERROR(name, code, text) \
    case name:                           \
        return {#name, text};
#include "warpbook/errors.def"
#undef WARPBOOK_ERROR
    default:
        return {"unrecognized error code", "unrecognized error code"};
    }
}

}  // namespace warpbook::detail
