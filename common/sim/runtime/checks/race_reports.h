// What the report says of a race between a kernel's access and an earlier one.
#pragma once

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

inline Stamp stamp_of(const Thread& thread, const MemoryAccess& access) {
    return {thread.block->time, thread.rank, access.kind, access.place.site};
}

// All races between the same two places are one fault.
Fault& report_rivals(const char* cause, const Thread& thread, const Buffer& buffer,
                     const MemoryAccess& access, Stamp earlier);

// Whether these two places have raced before, and it may have mattered.
bool is_harmful_race(const MemoryAccess& access, Stamp earlier);

// For an atomic. If its thread has just read the same bytes, that read may be only a peek, which
// spares it the atomic when there is no need. The tool decides, from the source.
void note_peek(const Thread& thread, const History& history, std::size_t offset);

}  // namespace warpbook::detail
