// Decides when threads that wait at barriers and in warp functions may go on.
#pragma once

#include "image.h"

namespace warpbook::detail {

// Waits for the warp at a WMMA call, to which this lane brings `call`. False if that went wrong.
bool meet_whole_warp(Frame caller, const void* call);

// Completes the warp functions that were only waiting for lanes that have since exited.
bool release_warps();

// For when no thread can run. It always wakes some: if they would hang, it reports that first.
void release_waiting_threads();

}  // namespace warpbook::detail
