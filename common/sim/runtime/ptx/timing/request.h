// One warp's access to memory, and how it falls on banks and on lines.
#pragma once

#include <span>

#include "ptx/run/lanes.h"

namespace warpbook::detail::ptx {

constexpr unsigned line_bytes = 128, sector_bytes = 32;

struct LineUse {
    unsigned sectors() const;  // a bit for each

    Wide line;  // its address, divided by its size
    unsigned __int128 bytes;
    unsigned lane;  // the first that uses it
};

class MemoryRequest {
  public:
    // Each pass serves a word from each bank. With `shares_words`, lanes that want the same word
    // get it together.
    unsigned passes(bool shares_words = true) const;

    // A load of shared memory serves twice as many lanes at once if they want the same in pairs.
    unsigned shared_load_passes() const;

    std::span<const LineUse> lines();

    // Whether the lanes' addresses follow no simple pattern.
    bool is_scattered() const;

    std::array<Wide, warp_size> addresses;
    unsigned lanes = 0, size = 0;

  private:
    unsigned passes_in_groups(unsigned group_size, bool shares_words) const;

    std::array<LineUse, warp_size> lines_;
};

}  // namespace warpbook::detail::ptx
