// The copies, memsets and other runtime calls that last wrote and read each byte of a buffer.
#pragma once

#include <map>

#include "machine/range.h"
#include "machine/stamp.h"

namespace warpbook::detail {

// A time for each byte, kept as runs of bytes.
class TimesByByte {
  public:
    // Calls `visit(bytes, time)` for each run's part in `bytes`.
    template <class Visit>
    void for_each_in(Range bytes, const Visit& visit) const {
        for (auto run = runs_.upper_bound(bytes.begin);
             run != runs_.end() && run->second.begin < bytes.end(); ++run) {
            const std::uintptr_t begin = std::max(run->second.begin, bytes.begin);
            visit(Range{begin, std::min(run->first, bytes.end()) - begin}, run->second.time);
        }
    }

    void set(Range bytes, Time time) {
        auto run = runs_.upper_bound(bytes.begin);
        if (run != runs_.end() && run->second.begin < bytes.begin) {
            runs_.emplace_hint(run, bytes.begin, run->second);
        }
        run = runs_.erase(run, runs_.upper_bound(bytes.end()));
        if (run != runs_.end()) run->second.begin = std::max(run->second.begin, bytes.end());
        runs_.emplace_hint(run, bytes.end(), Run{bytes.begin, time});
    }

  private:
    struct Run {
        std::uintptr_t begin;
        Time time;
    };
    std::map<std::uintptr_t, Run> runs_;  // by end
};

// Like a kernel's accesses, a byte keeps its last writer and two readers.
struct Transfers {
    Time latest = 0;
    TimesByByte writes, last_reads, other_reads;
};

}  // namespace warpbook::detail
