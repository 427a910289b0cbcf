// Counts memory traffic and idle lanes as a GPU's warps would cause them.
//
// Threads run here one by one, so each leaves a trace of the code that it went through and of its
// accesses. A warp's 32 traces are then replayed together, the lanes furthest behind first, which
// is how a warp splits at a branch and joins after it.
#pragma once

#include "threads.h"

namespace warpbook::detail {

void trace_step(const Thread& thread, Frame caller);
void forget_last_step(const Thread& thread);
WARPBOOK_RARE void trace_access(const Thread& thread, Space space, Range bytes, std::size_t width,
                                Stamp stamp, Frame caller);

// One warp's mma_sync. It needs no replay, since the whole warp is there.
void count_matrix_call(Site site, int instructions);

// Replays as far as every lane has got, to keep the traces of long loops short.
void replay_warp(unsigned warp);

// Replays everything. For when all threads have reached a barrier or their end.
void replay_block();

// Writes the finished launch's counts, a record a site.
void report_counts();

}  // namespace warpbook::detail
