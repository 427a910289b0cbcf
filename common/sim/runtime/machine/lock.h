// Host threads take turns at the simulator.
#pragma once

#include <mutex>

namespace warpbook::detail {

inline std::recursive_mutex runtime_mutex;

}  // namespace warpbook::detail
