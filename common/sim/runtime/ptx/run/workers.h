// The host threads that run trials.
#pragma once

#include <functional>

#include "ptx/run/trial.h"

namespace warpbook::detail::ptx {

// Calls `work(block, task)` once for each task below `count`, on as many cores as the tool allows,
// and returns when all are done. Each core has a block of its own.
void share_out(unsigned count, const std::function<void(TrialBlock&, unsigned)>& work);

}  // namespace warpbook::detail::ptx
