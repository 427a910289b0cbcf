// Happens-before within a launch: is an earlier access certain to precede the running thread's?
// It is, through program order, a barrier, a warp meeting, or a fence and an atomic.
#pragma once

#include "threads.h"

namespace warpbook::detail {

WARPBOOK_RARE bool ordered_by_warp(Stamp earlier, const Thread& thread);
WARPBOOK_RARE bool ordered_by_fence(Stamp earlier, const Thread& thread);

inline bool happens_before(Stamp earlier, const Thread& thread, Space space) {
    const Time time = earlier.time();
    if (time >= block.start) {
        if (time < block.last_barrier || earlier.rank() == thread.rank) return true;
        if (time < thread.last_warp_meeting && ordered_by_warp(earlier, thread)) return true;
    } else if (space == Space::shared) {
        return true;  // another block's shared memory was not this memory
    } else if (time < launch_in_progress->operation.start) {
        return launch_in_progress->precedence.rival_at(time) == nullptr;
    }
    return time < thread.acquired && ordered_by_fence(earlier, thread);
}

void forget_releases();
void order_at_barrier();

// Only __syncwarp orders writes. A shuffle or vote still shows that the lanes' reads are over.
void order_at_warp_meeting(unsigned warp, unsigned lanes, bool orders_writes);

void order_at_fence(Thread& thread, Scope scope);
bool has_fenced(const Thread& thread);

// An atomic or volatile read learns what was released at its address.
void acquire(Thread& thread, std::uintptr_t address);

// An atomic write releases the accesses that a fence has covered.
void release(Thread& thread, std::uintptr_t address);

}  // namespace warpbook::detail
