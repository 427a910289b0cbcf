// Carries out a warp's access to memory, in whichever spaces its lanes' addresses lie.
#pragma once

#include "ptx/run/block.h"

namespace warpbook::detail::ptx {

// Each lane's generic address.
struct Addresses {
    Wide of(unsigned lane) const {
        const Wide upper = Wide{(*high)[lane]} << 32;
        return wraps ? upper | static_cast<Word>((*low)[lane] + offset)
                     : (upper | (*low)[lane]) + offset;
    }

    const Lanes *low, *high;
    Wide offset = 0;
    bool wraps = false;  // the addition carries nothing into `high`, which only names a window
};

inline constexpr Lanes shared_window = in_every_lane(static_cast<Word>(Window::shared));

// `reach` must outlive the launch. `data` may be the same words as the addresses.
void access(WarpRun& warp, const Op& op, const Reach& reach, const Addresses& addresses,
            unsigned lanes, Lanes* data);

// A plain access of 1, 2, 4, 8 or 16 bytes.
const Reach& plain_reach(Access kind, unsigned size);

// For what is rare: one lane reads up to 8 bytes.
Wide read_for_lane(WarpRun& warp, const Op& op, unsigned lane, Wide address, unsigned size);

// Copies, for one lane, between generic addresses.
void copy_for_lane(WarpRun& warp, const Op& op, unsigned lane, Wide to, Wide from,
                   std::size_t bytes);

// Null if the address is in the window of none.
const SharedVariable* shared_variable_at(const Kernel& kernel, Word address);

// Where the checks know a generic address to be.
std::uintptr_t checked_address(const Kernel& kernel, Wide address);

}  // namespace warpbook::detail::ptx
