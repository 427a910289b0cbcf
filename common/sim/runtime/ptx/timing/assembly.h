// The costs of a function's statements, once the assembler has done what it usually does: it joins
// instructions and loads, unrolls short loops, and turns short branches into predicates.
#pragma once

#include "ptx/decode/frame.h"
#include "ptx/timing/cost.h"

namespace warpbook::detail::ptx {

// One for each statement. Registers are numbered from `registers` on, which then counts them too.
std::vector<Cost> costs_after_assembly(const FrameLayout& layout, const Flow& flow,
                                       unsigned& registers);

}  // namespace warpbook::detail::ptx
