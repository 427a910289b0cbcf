// The running executable: its segments, its symbols, and which of its code is the user's.
// It is linked without PIE, so its addresses fit 32 bits and mean the same to addr2line.
#pragma once

#include <cstdint>

#include "machine/range.h"
#include "report/record.h"

namespace warpbook::detail {

// The host's calls in progress, as far as they lie in the executable.
CallStack capture_stack();

struct Image {
    Range code, read_only, writable;
};
inline Image image;

void load_image();

// The variable or function at `address`; empty if there is none.
Range symbol_at(std::uintptr_t address);

// Whether the code at `address` is the standard library's or CUDA's, and not the user's.
bool is_library_code(std::uintptr_t address);

}  // namespace warpbook::detail
