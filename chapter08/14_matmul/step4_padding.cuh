// Step 4: the same kernel, with 8 unused values after each row of a slab.
//
// A fragment is loaded in pieces of 8 rows by 16 bytes, and shared memory's 32 banks span 128
// bytes. Rows 64 bytes apart start at 0, 64, 0, 64 ... of those, so four want the same banks, and
// take turns. Rows 80 bytes apart start at 0, 80, 32, 112, 64, 16, 96 and 48: all eight are served
// at once.
#pragma once

#include "step3_many_tiles_a_warp.cuh"

constexpr int padded_pitch = slab_depth + 8;
using PaddedSlab = half[block_side][padded_pitch];

constexpr auto padding_kernel = many_tiles_kernel<padded_pitch>;
