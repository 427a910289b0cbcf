// The source engine executes one block at a time, and each of its threads as a strand.
#pragma once

#include <array>

#include "events.h"
#include "machine/shuffle.h"
#include "source/fiber.h"
#include "source/spinning.h"

namespace warpbook::detail {

class Locals;

// What it takes to execute a thread.
struct Strand {
    Thread* thread = nullptr;
    Fiber* fiber = nullptr;  // null until it starts
    Range stack;
    Locals* locals = nullptr;  // null until it has a variable that needs watching
    uint3 index;
    bool reached_closing_brace = false;
    IdlePolls idle_polls;

    // What it brings to a barrier or warp function, and what it takes away.
    std::uint64_t value = 0, result = 0;
    unsigned source_lane = 0;
    const Product* product = nullptr;
};

class ReadyQueue {
  public:
    bool empty() const { return size_ == 0; }
    void push(Strand& strand) { at(size_++) = &strand; }

    Strand& pop() {
        Strand& strand = *at(0);
        ++head_;
        --size_;
        return strand;
    }

    void shuffle() {
        for (unsigned left = size_; left > 1; --left) {
            std::swap(at(left - 1), at((next_random() >> 32) * left >> 32));
        }
        // Thread 0 often reads the others' results. Running last would hide a missing barrier.
        if (size_ > 1 && at(size_ - 1)->thread->rank == 0) {
            std::swap(at(size_ - 1), at((size_ - 1) / 2));
        }
    }

  private:
    Strand*& at(unsigned position) { return ring_[(head_ + position) % ring_.size()]; }

    std::array<Strand*, limits::block_threads> ring_{};
    unsigned head_ = 0, size_ = 0;
};

struct BarrierVotes {
    int threads, yes;
};

// What it takes to execute a block.
struct Crew {
    ResidentBlock block;
    Time launch_start = 0;  // of the launch that the strands are set up for
    ReadyQueue ready;
    unsigned live_threads = 0;
    SpinWatch watch;
    // They stand until every thread has read them: no barrier opens while a thread can run.
    BarrierVotes last_votes{};
    std::array<Strand, limits::block_threads> strands;  // by rank
};

inline Crew* crew = nullptr;  // of the block whose turn it is

// The strand whose kernel code is executing; null in host code.
inline thread_local Strand* running __attribute__((tls_model("initial-exec"))) = nullptr;

}  // namespace warpbook::detail
