// Sets of a warp's lanes, as bit masks, and what the lanes have heard from each other.
#pragma once

#include <algorithm>
#include <array>

#include "machine/device_limits.h"
#include "machine/stamp.h"

namespace warpbook::detail {

template <class Visit>
void for_each_lane(unsigned lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

// When each lane last heard from each other lane, directly or through a third.
class WarpClock {
  public:
    Time heard(unsigned listener, unsigned speaker) const {
        return std::max(all_met_, heard_[listener][speaker]);
    }

    void meet(unsigned lanes, bool whole_warp, Time time) {
        if (whole_warp) {
            all_met_ = time;
            return;
        }
        Lanes pooled{};
        for_each_lane(lanes, [&](unsigned lane) {
            std::transform(pooled.begin(), pooled.end(), heard_[lane].begin(), pooled.begin(),
                           [](Time a, Time b) { return std::max(a, b); });
            pooled[lane] = time;
        });
        for_each_lane(lanes, [&](unsigned lane) { heard_[lane] = pooled; });
    }

  private:
    using Lanes = std::array<Time, limits::warp_size>;

    Time all_met_ = 0;
    std::array<Lanes, limits::warp_size> heard_{};
};

}  // namespace warpbook::detail
