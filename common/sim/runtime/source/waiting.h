// Barriers, fences and warp functions, as kernel code calls them.
#pragma once

#include "source/frames.h"
#include "source/strands.h"

namespace warpbook::detail {

// The running strand. Host code has none, and stops the program.
Strand& kernel_strand();

// Waits for the warp at a WMMA call, which is either on a tile in memory or a product.
void meet_whole_warp(Frame caller, const Placement* tile, const Product* product);

}  // namespace warpbook::detail
