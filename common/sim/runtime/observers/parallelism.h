// Measures how parallel a launch is: all of its work, beside the longest chain of it that must be
// done one piece after another. A stretch of code is one unit of work, and so is an access.
//
// A thread that touches no memory between two barriers has only been idle, and has done no work.
#pragma once

#include <unordered_map>
#include <vector>

#include "machine/access.h"
#include "machine/block.h"

namespace warpbook::detail {

struct AtomicWord {
    std::int64_t updates = 0;
    std::int64_t released = 0;  // the longest chain that a fence has put before an update
};
using AtomicWords = std::unordered_map<std::uintptr_t, AtomicWord>;

class BlockWork {
  public:
    void begin(const Block& block);
    void end();

    void add_step(const Thread& thread) { ++efforts_[thread.rank].recent; }
    void add_access(const Thread& thread, Space space, const MemoryAccess& access);

    // Those who meet wait for the slowest of them.
    void meet_at_barrier();
    void meet_in_warp(unsigned warp, unsigned lanes, bool exchanges_values);

  private:
    struct Effort {
        void settle();

        std::int64_t work = 0, chain = 0;
        std::int64_t recent = 0;  // counts only if it proves to be of use
        bool is_of_use = false;
    };

    void follow_atomic(const Thread& thread, Space space, const MemoryAccess& access);

    std::vector<Effort> efforts_;  // by rank
    AtomicWords shared_words_;
};

// Writes the finished launch's record.
void report_parallelism();

}  // namespace warpbook::detail
