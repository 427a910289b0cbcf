// The rules of the WMMA calls.
#pragma once

#include "machine/block.h"
#include "machine/placement.h"

namespace warpbook::detail {

void check_filled(const Thread& thread, const Fragment& tile, Site site);

// False if the tile must not be touched. The ordinary checks deal with memory that is not a buffer.
bool check_placement(const Thread& thread, const Placement& place, Access kind, Site site);

// Whether check_placement would have nothing to say. This changes nothing.
bool is_well_placed(const Placement& place, Access kind);

// Checks that these lanes make a whole warp, in one call, on one tile. If not, the launch cannot go
// on.
bool check_whole_warp(Block& block, unsigned warp, unsigned lanes);

}  // namespace warpbook::detail
