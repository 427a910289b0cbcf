// Tells when a block only waits for another, which must then get a turn.
//
// To say so too soon does no harm, but costs time. So a block that does not poll runs to its end.
#pragma once

#include <cstdint>

namespace warpbook::detail {

// A thread's polls since its block last made progress.
struct IdlePolls {
    std::uint64_t since = 0;
    unsigned count = 0;
};

class SpinWatch {
  public:
    void begin_turn() {
        note_progress();
        polls_ = 0;
    }

    // A thread has ended, has changed a flag or counter, or has worked for long without polling.
    void note_progress() { ++progress_; }

    // Every atomic and volatile read counts as a poll.
    bool stalls_at_poll(IdlePolls& idle) {
        if (idle.since != progress_) idle = {progress_, 0};
        // A wait may look like progress, as when it takes from a semaphore and puts it back.
        return ++idle.count > most_idle_polls || ++polls_ > most_polls;
    }

    bool has_polled(IdlePolls idle) const { return idle.since == progress_; }

  private:
    static constexpr unsigned most_idle_polls = 256, most_polls = 1 << 20;

    std::uint64_t progress_ = 0;
    unsigned polls_ = 0;
};

}  // namespace warpbook::detail
