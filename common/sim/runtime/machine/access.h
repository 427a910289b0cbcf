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

struct Buffer;

// A plain read or write by lanes of one warp, aligned and within one buffer of global memory.
struct WarpAccess {
    Buffer* buffer;
    std::size_t start;            // from the buffer's beginning
    const std::uint32_t* beyond;  // each lane's bytes past `start`; null if all lanes lie in a row
    unsigned warp, lanes, size;
    Access kind;
    Site site;
    bool may_race = true;  // false if races are not looked for in this block
};

}  // namespace warpbook::detail
