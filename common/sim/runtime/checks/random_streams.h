// Threads that all start cuRAND with the same seed, sequence and offset all draw the same numbers.
#pragma once

#include <array>

#include "machine/block.h"

namespace warpbook::detail {

using RandomStream = std::array<std::uint64_t, 3>;

void note_random_stream(const Thread& thread, const RandomStream& stream);

void forget_random_streams();

}  // namespace warpbook::detail
