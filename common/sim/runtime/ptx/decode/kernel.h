// Decodes a kernel, with all the functions that it can reach.
#pragma once

#include "ptx/run/code.h"
#include "ptx/syntax/module.h"

namespace warpbook::detail::ptx {

// The first call for each kernel does the work. Throws BadPtx.
Kernel& kernel_for(const Function& entry, bool is_timed = false);

}  // namespace warpbook::detail::ptx
