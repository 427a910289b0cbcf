// The WMMA calls, and their checks.
#pragma once

#include "threads.h"

namespace warpbook::detail {

// Checks that these lanes make a whole warp in one call, and if it is a product, works that out.
// False if the launch cannot go on.
bool complete_matrix_call(unsigned warp, unsigned lanes);

}  // namespace warpbook::detail
