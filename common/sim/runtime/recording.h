// Records accesses for `--html`. A page cannot hold them all, so this keeps the blocks that matter:
// a launch's first few, its last, and any in which a new fault appears.
#pragma once

#include "buffer.h"
#include "threads.h"

namespace warpbook::detail {

void begin_recording();
WARPBOOK_RARE void record_access(const Buffer& buffer, Range bytes, Access kind, Site site);
void record_barrier(Site site);
void record_block_end();

// Also for a program that dies in mid-launch, so it allocates nothing.
void finish_recording();

}  // namespace warpbook::detail
