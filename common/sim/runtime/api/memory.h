// Allocations that take their place in a stream or in a graph.
#pragma once

#include "api/capture.h"
#include "machine/arena.h"

namespace warpbook::detail {

// The buffer exists already, since a graph's has one address however often the graph is launched.
Work allocation_in_stream(Range bytes);
Work free_in_stream(void* pointer);

}  // namespace warpbook::detail
