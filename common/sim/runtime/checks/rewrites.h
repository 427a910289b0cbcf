// Two threads that write the same value race, but do no harm. An event comes before its store, so
// this keeps the old bytes, and compares them once the store is certain to have happened.
#pragma once

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

// For an access that races with a cell's last write. True if it is a plain write that may turn out
// to change nothing, or its thread reading that back. The cell then keeps its first writer.
WARPBOOK_RARE bool may_be_rewrite(const Thread& thread, Buffer& buffer, std::size_t cell,
                                  MemoryAccess access);

// Both come before the threads go on, and may write there by right.
void settle_rewrites(Block& block);
void settle_rewrites(Block& block, unsigned warp);

}  // namespace warpbook::detail
