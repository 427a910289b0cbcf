// Keeps the report file finite. It lists the first launches with all that was observed of them.
// Once the list is full, launches are only counted, and nothing but faults is written.
#pragma once

#include <cstdint>

namespace warpbook::detail {

struct LaunchList {
    static constexpr std::int64_t most_launches = 100000, most_bytes = std::int64_t{64} << 20;

    // Each launch is listed whole, or not at all.
    void begin_launch() { ++(listed < most_launches && bytes < most_bytes ? listed : left_out); }
    bool is_full() const { return left_out != 0; }

    std::int64_t listed = 0, left_out = 0, bytes = 0;
};
inline LaunchList launch_list;

}  // namespace warpbook::detail
