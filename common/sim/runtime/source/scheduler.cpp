#include "source/scheduler.h"

#include <utility>

#include "source/meetings.h"

namespace warpbook::detail {
namespace {

Fiber host_fiber;
auto& idle_fibers = *new std::vector<Fiber*>;
const KernelCall* kernel_call = nullptr;
Strand* starting = nullptr;  // scheduled, but not yet inside its kernel
unsigned live_threads = 0;
unsigned turns_ended = 0;

void run_threads();

void give_fiber(Strand& strand) {
    if (idle_fibers.empty()) idle_fibers.push_back(new Fiber(run_threads));
    strand.fiber = idle_fibers.back();
    strand.stack = strand.fiber->stack();
    idle_fibers.pop_back();
}

// A thread that never waits hands its own fiber straight on, so simple kernels switch no stacks.
void run_next(Fiber& current) {
    running = nullptr;
    if (live_threads == 0) return current.switch_to(host_fiber);
    if (ready_strands.empty()) release_waiting_threads();

    Strand& next = ready_strands.pop();
    if (next.fiber == nullptr) {
        give_fiber(next);
        starting = &next;
    } else {
        running = &next;
    }
    threadIdx.x = next.index.x;
    threadIdx.y = next.index.y;
    threadIdx.z = next.index.z;
    turn_left = turn_length;
    if (next.fiber != &current) current.switch_to(*next.fiber);
}

void run_threads() {
    while (true) {
        Strand& strand = *starting;
        kernel_call->invoke(kernel_call->call);

        on_thread_exit(*strand.thread, std::exchange(strand.reached_closing_brace, false));
        --live_threads;
        idle_fibers.push_back(std::exchange(strand.fiber, nullptr));
        run_next(*idle_fibers.back());
    }
}

}  // namespace

void run_block(Launch& launch, std::uint64_t number, const KernelCall& call) {
    kernel_call = &call;
    on_block_begin(current_block, launch, number);
    for (Thread& thread : current_block) {
        Strand& strand = strands[thread.rank];
        strand.thread = &thread;
        ready_strands.push(strand);
    }
    live_threads = current_block.size;
    ready_strands.shuffle();
    run_next(host_fiber);
    on_block_end(current_block);
}

bool begin_thread() {
    if (running != nullptr || starting == nullptr) return false;
    running = std::exchange(starting, nullptr);
    return true;
}

void reach_kernel_end() { running->reached_closing_brace = true; }

void suspend() {
    running->reached_closing_brace = false;  // a destructor may wait after the brace
    run_next(*running->fiber);
}

void end_turn() {
    Strand& strand = *running;
    on_pause(*strand.thread);
    // Spinning threads keep the queue from ever emptying, so do not leave the warps until then.
    if (++turns_ended % (4 * limits::block_threads) == 0) release_warps();
    ready_strands.push(strand);
    run_next(*strand.fiber);
}

void abandon_launch() {
    // The failure is sticky: no kernel runs again, so the waiting threads need no tidying.
    std::exchange(running, nullptr)->fiber->switch_to(host_fiber);
    __builtin_unreachable();
}

}  // namespace warpbook::detail
