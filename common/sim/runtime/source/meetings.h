// Decides when threads that wait at barriers and in warp functions go on, and with what values.
#pragma once

#include "source/strands.h"

namespace warpbook::detail {

// Completes the warp function that `thread` is in, if all its lanes have come.
bool try_meeting(Thread& thread);

// Completes the warp functions that were only waiting for lanes that have since exited.
bool release_warps();

// For when no thread can run. It always wakes some, even if a GPU would hang.
void release_waiting_threads();

}  // namespace warpbook::detail
