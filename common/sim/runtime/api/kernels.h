// What a program can set and ask about a kernel.
#pragma once

#include "machine/cuda_types.h"

namespace warpbook::detail {

std::size_t dynamic_shared_limit(const KernelInfo& kernel);

}  // namespace warpbook::detail
