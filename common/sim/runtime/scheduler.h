// Runs the threads of one block. A thread runs until it ends, waits, or has had its turn.
#pragma once

#include "threads.h"

namespace warpbook::detail {

// Runs block `blockIdx` of the launch in progress, to its end or until the launch fails.
void run_block();

// Enters kernel code on the thread that the scheduler has just started. False if there is none.
bool enter_scheduled_thread();

// Lets the others run until `wake` is called for this thread.
void suspend(Thread& thread, Thread::State why);
void wake(Thread& thread);
void shuffle_ready_threads();

// Abandons the launch, as a GPU does after an illegal access.
[[noreturn]] void abort_launch(cudaError_t failure);

// Turns are limited so that a thread spinning on a flag lets the thread that sets it run.
constexpr int turn_length = 1 << 14;
constexpr int cost_of_polling = 256;
inline int turn_left = 0;

WARPBOOK_RARE void end_turn();

inline void spend_turn(int cost) {
    turn_left -= cost;
    if (turn_left < 0) end_turn();
}

}  // namespace warpbook::detail
