// One access to memory by a kernel, as an engine tells of it.
#pragma once

#include "machine/range.h"
#include "machine/stamp.h"

namespace warpbook::detail {

// Where a thread is in its code.
struct Place {
    Site site = 0;
    // Of two lanes that have split at a branch, the one with the lower position is further behind.
    std::uint64_t position = 0;
};

// The hot path passes this by value to its rare functions. A reference would slow it down,
// as the compiler could no longer treat the size and the kind as constants.
struct MemoryAccess {
    Range bytes;
    Access kind;
    std::size_t width;  // how much of it a GPU would move in one instruction
    Place place;
    std::size_t element_bytes = 0;  // for findings, if it spans several elements of a WMMA tile
};

}  // namespace warpbook::detail
