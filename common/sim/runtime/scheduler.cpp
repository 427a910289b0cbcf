#include "scheduler.h"

#include <utility>

#include "barriers.h"
#include "fiber.h"
#include "profile.h"

namespace warpbook::detail {
namespace {

class ReadyQueue {
  public:
    bool empty() const { return size_ == 0; }
    void push(Thread& thread) { at(size_++) = &thread; }

    Thread& pop() {
        Thread& thread = *at(0);
        ++head_;
        --size_;
        return thread;
    }

    void shuffle() {
        for (unsigned left = size_; left > 1; --left) {
            std::swap(at(left - 1), at((next_random() >> 32) * left >> 32));
        }
        // Thread 0 often reads the others' results. Running last would hide a missing barrier.
        if (size_ > 1 && at(size_ - 1)->rank == 0) std::swap(at(size_ - 1), at((size_ - 1) / 2));
    }

  private:
    Thread*& at(unsigned position) { return ring_[(head_ + position) % ring_.size()]; }

    std::array<Thread*, limits::block_threads> ring_{};
    unsigned head_ = 0, size_ = 0;
};

ReadyQueue ready;
Fiber host_fiber;
auto& idle_fibers = *new std::vector<Fiber*>;
Thread* starting = nullptr;  // scheduled, but not yet inside its kernel
unsigned live_threads = 0;
unsigned turns_ended = 0;

void run_threads();

void give_fiber(Thread& thread) {
    if (idle_fibers.empty()) idle_fibers.push_back(new Fiber(run_threads));
    thread.fiber = idle_fibers.back();
    thread.stack = thread.fiber->stack();
    idle_fibers.pop_back();
}

// A thread that never waits hands its own fiber straight on, so simple kernels switch no stacks.
void run_next(Fiber& current) {
    running = nullptr;
    if (live_threads == 0) return current.switch_to(host_fiber);
    if (ready.empty()) release_waiting_threads();

    Thread& next = ready.pop();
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
        Thread& thread = *starting;
        launch_in_progress->call.invoke(launch_in_progress->call.call);

        if (!thread.has_exited()) thread.state = Thread::State::returned;
        block.warps[thread.warp()].gone |= 1U << thread.lane();
        --live_threads;
        idle_fibers.push_back(std::exchange(thread.fiber, nullptr));
        run_next(*idle_fibers.back());
    }
}

}  // namespace

void run_block() {
    block.start = block.last_barrier = tick();
    launch_in_progress->operation.block_starts.push_back(block.start);
    std::fill_n(block.warps.begin(), block.warp_count(), Warp());
    if (const unsigned last_lanes = block.size % limits::warp_size; last_lanes != 0) {
        block.warps[block.warp_count() - 1].gone = ~0U << last_lanes;
    }
    for (Thread& thread : block) {
        thread.acquired = thread.last_atomic_address = 0;
        wake(thread);
    }
    live_threads = block.size;
    ready.shuffle();
    run_next(host_fiber);
}

bool enter_scheduled_thread() {
    if (running != nullptr || starting == nullptr) return false;
    running = std::exchange(starting, nullptr);
    return true;
}

void reach_kernel_end() { running->state = Thread::State::ran_to_end; }

void suspend(Thread& thread, Thread::State why) {
    thread.state = why;
    run_next(*thread.fiber);
}

void wake(Thread& thread) {
    thread.state = Thread::State::ready;
    ready.push(thread);
}

void shuffle_ready_threads() { ready.shuffle(); }

void end_turn() {
    Thread& thread = *running;
    if (settings.profile) replay_warp(thread.warp());
    // Spinning threads keep the queue from ever emptying, so do not leave the warps until then.
    if (++turns_ended % (4 * limits::block_threads) == 0) release_warps();
    ready.push(thread);
    run_next(*thread.fiber);
}

void abort_launch(cudaError_t failure) {
    // The failure is sticky: no kernel runs again, so the waiting threads need no tidying.
    launch_in_progress->failure = failure;
    std::exchange(running, nullptr)->fiber->switch_to(host_fiber);
    __builtin_unreachable();
}

}  // namespace warpbook::detail
