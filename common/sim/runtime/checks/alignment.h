// A __shared__ variable is only as aligned as it is declared. nvcc packs each behind the last.
#pragma once

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

// For a misaligned access. False if the variable's own start is to blame: the launch has failed.
bool check_shared_placement(const Thread& thread, const MemoryAccess& access);

// For an aligned one, which may be so by luck.
void check_declared_alignment(const Thread& thread, const MemoryAccess& access);

}  // namespace warpbook::detail
