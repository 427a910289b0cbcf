// Memory that nothing has written holds garbage, as it may on a GPU.
#pragma once

#include <algorithm>

#include "machine/range.h"

namespace warpbook::detail {

// What fresh memory holds: -4.3e8 as a float, so that a result built on it is visibly wrong.
constexpr unsigned char fresh_byte = 0xcd;

inline bool looks_fresh(std::uintptr_t address, std::size_t size) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(address);
    return std::all_of(bytes, bytes + size, [](unsigned char byte) { return byte == fresh_byte; });
}

// `bytes` are writable, and start at a page. If they are many, only those used later take memory.
void make_fresh(Range bytes);

}  // namespace warpbook::detail
