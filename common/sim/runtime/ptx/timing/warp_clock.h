// How long one warp would take if it had the multiprocessor to itself.
//
// Between two branches the assembler puts instructions in the best order. So there each one starts
// as soon as its operands are ready, and the warp goes on when all have been issued, one a cycle.
#pragma once

#include <deque>
#include <unordered_map>

#include "ptx/timing/cost.h"
#include "ptx/timing/moment.h"

namespace warpbook::detail::ptx {

class WarpClock {
  public:
    explicit WarpClock(unsigned registers) : ready_(registers) {}

    // False for a branch that the assembler has unrolled away.
    bool begin(const Cost& cost);

    // Each of the statement's accesses, if it has any, ends at `finish` and takes more cycles to
    // issue.
    void add_access(Moment finish, float issuing);

    // Issues all that has begun, and gives the time then.
    Moment settle();
    void wait_until(Moment moment) { now_ = moment; }

    // The cycles by which the statement has put off the warp's last result since this was last
    // asked.
    float take_delay() { return std::exchange(delay_, 0); }

    const Cost* running = nullptr;
    Moment start;

  private:
    struct Pending {
        Moment start;
        float cycles;
    };

    struct Store {
        Moment start;
        const Cost* cost;
    };

    Moment earliest_load(const Cost& load) const;
    void finish_at(Moment finish);
    void await_copies(unsigned groups_left);

    std::vector<Moment> ready_;  // by register
    std::vector<Pending> pending_;
    Moment now_, last_result_, copies_;
    std::array<Moment, 16>
        loads_{};  // when the latest end. Registers do not suffice for more at once
    std::array<Store, 4> stores_{};  // the latest
    std::deque<Moment> groups_of_copies_;
    unsigned rounds_ = 0;
    float delay_ = 0;
};

}  // namespace warpbook::detail::ptx
