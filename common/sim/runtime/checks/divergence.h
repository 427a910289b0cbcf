// Threads that fail to meet at a barrier or in a warp function.
#pragma once

#include "machine/block.h"

namespace warpbook::detail {

// `first` is one of the threads at a barrier that is about to open.
void check_barrier(const Thread& first);

// False if the thread's mask leaves out its own lane.
bool check_own_lane(const Thread& thread);

// The warp function that `waiter` is in is about to go ahead with `lanes`.
void check_warp_meeting(const Thread& waiter, unsigned lanes);

void report_absent_source(const Thread& thread, unsigned source_lane);

}  // namespace warpbook::detail
