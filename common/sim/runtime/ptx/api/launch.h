// Launches, in all the forms that the runtime API has.
#pragma once

#include "api/capture.h"
#include "ptx/run/grid.h"

namespace warpbook::detail::ptx {

// Takes a copy of the arguments. The kernel is null if `stub` is none's.
Request request_for(const void* stub, LaunchConfig config, void* const* arguments);

Work as_work(Request request);

}  // namespace warpbook::detail::ptx
