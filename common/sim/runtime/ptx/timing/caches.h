// Follows one multiprocessor's accesses to global memory through its L1 and its share of L2. A line
// stays in a cache until that has taken in its own size of other data.
#pragma once

#include <map>
#include <unordered_map>

#include "machine/buffer.h"
#include "ptx/timing/moment.h"
#include "ptx/timing/request.h"

namespace warpbook::detail::ptx {

// DRAM is read and written in halves of lines.
constexpr unsigned half_line_bytes = line_bytes / 2;

// What has come to L2 for one buffer, and was not in this multiprocessor's share of it. All are in
// bytes.
struct BufferTraffic {
    Wide lowest = ~Wide{0}, highest = 0;
    Wide read = 0, written = 0;  // for the first time, in halves of lines
    Wide read_again = 0, written_again = 0;
    Wide scattered_reads = 0, scattered_writes = 0;  // of all those
    Wide changed = 0;                                // the very bytes that were stored to
};

class Caches {
  public:
    struct Use {
        const Buffer* buffer;  // null for the threads' own memory
        bool is_scattered, skips_l1;
        Moment arrival;  // if it misses L1
    };

    Caches(double l1_bytes, double l2_bytes)
        : l1_lines_(l1_bytes / line_bytes), l2_bytes_(l2_bytes) {}

    // Gives the number of sectors that L1 lacks. `latest` is moved on to when the others get there.
    unsigned read(const LineUse& line, const Use& use, Moment& latest);

    // Gives the number of sectors, which all go to L2. L1 keeps only the threads' own memory.
    unsigned write(const LineUse& line, const Use& use);

    // The blocks that follow count their time from 0 again.
    void begin_wave() { ++wave_; }

    double l2_intake() const { return l2_intake_; }

    std::map<const Buffer*, BufferTraffic> traffic;

  private:
    struct Line {
        unsigned __int128 changed = 0;
        Moment arrival;
        double in_l1_at = 0, in_l2_at = 0;  // how much each had taken in when it came
        unsigned wave = 0;
        std::uint8_t l1_sectors = 0, l2_halves = 0, dirty_halves = 0, seen_halves = 0;
    };

    unsigned bring_to_l1(Line& kept, unsigned sectors);
    void bring_to_l2(Line& kept, const LineUse& line, const Use& use, bool writes);

    std::unordered_map<Wide, Line> lines_;
    double l1_lines_, l2_bytes_, l1_intake_ = 0, l2_intake_ = 0;
    unsigned wave_ = 0;
};

}  // namespace warpbook::detail::ptx
