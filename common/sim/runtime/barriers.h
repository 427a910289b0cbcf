// Decides when threads that wait at barriers and in warp functions may go on.
#pragma once

namespace warpbook::detail {

// Completes the warp functions that were only waiting for lanes that have since exited.
bool release_warps();

// For when no thread can run. It always wakes some: if they would hang, it reports that first.
void release_waiting_threads();

}  // namespace warpbook::detail
