// Logical time, and the 64-bit record of one access that the shadow cells hold.
#pragma once

#include <cstdint>

#include "machine/sites.h"
#include "report/stop.h"

namespace warpbook::detail {

// Advances at every launch, block, barrier, warp meeting and fence. Each time belongs to the one
// operation or block that took it, so a time also tells the launch and the block.
using Time = std::uint64_t;

// A flag store is a volatile store after a fence, which older code uses in place of an atomic.
enum class Access : std::uint8_t {
    read,
    volatile_read,
    write,
    flag_store,
    atomic,
    compare_and_swap
};

constexpr bool is_write(Access kind) { return kind >= Access::write; }
constexpr bool is_atomic(Access kind) { return kind >= Access::flag_store; }

class Stamp {
  public:
    static constexpr Time time_limit = Time{1} << 34;

    Stamp() = default;
    Stamp(Time time, unsigned rank, Access kind, Site site)
        : bits_(time << 30 | std::uint64_t{rank} << 20 | static_cast<unsigned>(kind) << 17 | site) {
    }

    // The same by a later thread. It must be a stamp of thread 0, or of lane 0 for another lane.
    Stamp by(unsigned rank) const {
        Stamp other;
        other.bits_ = bits_ | std::uint64_t{rank} << 20;
        return other;
    }

    bool empty() const { return bits_ == 0; }
    Time time() const { return bits_ >> 30; }
    unsigned rank() const { return bits_ >> 20 & 1023; }  // the thread's number in its block
    Access kind() const { return static_cast<Access>(bits_ >> 17 & 7); }
    Site site() const { return bits_ & (site_limit - 1); }

  private:
    std::uint64_t bits_ = 0;
};

inline Time now = 1;

// Returns a time later than that of every access so far.
inline Time tick() {
    if (++now == Stamp::time_limit) {
        stop_unsupported("runs of more than 17 billion blocks and barriers");
    }
    return now;
}

}  // namespace warpbook::detail
