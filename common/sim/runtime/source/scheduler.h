// Runs blocks and their threads. A thread runs until it ends, waits, or has had its turn. A block
// runs until it ends, or only waits for another.
#pragma once

#include "source/strands.h"

namespace warpbook::detail {

// Runs the launch to its end, or until it fails.
void run_blocks(Launch& launch, const KernelCall& call);

// Lets the others run until the running strand is in the ready queue again, and at its front.
void suspend();

// Abandons a launch that has failed, as a GPU does after an illegal access.
[[noreturn]] void abandon_launch();

// Turns are limited so that a thread spinning on a flag lets the thread that sets it run.
constexpr int turn_length = 1 << 14;
constexpr int cost_of_polling = 256;
inline int turn_left = 0;

WARPBOOK_RARE void end_turn();

inline void spend_turn(int cost) {
    turn_left -= cost;
    if (turn_left < 0) end_turn();
}

WARPBOOK_RARE void yield_block();

// Before an atomic or a volatile read, and at a sleep.
inline void spend_poll() {
    if (crew->watch.stalls_at_poll(running->idle_polls)) yield_block();
    spend_turn(cost_of_polling);
}

}  // namespace warpbook::detail
