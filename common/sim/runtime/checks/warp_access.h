// Checks a whole warp's access to one buffer at once. This is only a short cut: it passes the lanes
// that are plainly right, does for them what check_kernel_access would, and reports nothing.
#pragma once

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

// Gives the lanes that have passed. They all come before those that have not.
unsigned pass_plain_lanes(Block& block, const WarpAccess& access);

}  // namespace warpbook::detail
