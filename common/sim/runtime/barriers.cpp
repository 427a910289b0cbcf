#include "barriers.h"

#include <algorithm>

#include "buffer.h"
#include "describe.h"
#include "ordering.h"
#include "profile.h"
#include "recording.h"
#include "scheduler.h"
#include "wmma.h"

namespace warpbook::detail {
namespace {

using State = Thread::State;

struct BarrierVotes {
    int threads, yes;
};

Thread& running_thread() {
    if (running == nullptr) stop_unsupported("barriers, fences and warp functions in host code");
    return *running;
}

void begin_wait(Thread& thread, Frame caller, std::uint64_t value) {
    thread.wait.site = site_of(caller);
    thread.wait.value = value;
    thread.wait.call_path = 0;
    for (; image.code.contains(caller.return_address); caller = *caller.parent) {
        thread.wait.call_path = thread.wait.call_path * 1000003 + caller.return_address;
    }
}

// `waiter` waits for `other`, which is elsewhere or has finished.
void report_divergence(const char* cause, const Thread& waiter, const Thread& other) {
    // A WMMA call reports its absent lanes itself.
    if (waiter.state == State::in_warp_call && waiter.wait.op == WarpOp::matrix) return;
    report(cause, waiter.wait.site, [&](Record& record) {
        const auto with_waiter = [&](const Thread& thread) {
            return thread.state == waiter.state && thread.wait.call_path == waiter.wait.call_path;
        };
        record.number("waiting", std::count_if(block.begin(), block.end(), with_waiter));
        record.number("mask", waiter.wait.mask);
        describe_thread(record, "at", waiter, waiter.wait.site);
        describe_thread(record, "other", other, other.has_exited() ? 0 : other.wait.site);
    });
}

// ---- Warps

std::uint64_t shuffled_value(const Thread& thread, unsigned lanes) {
    const unsigned source = thread.wait.source_lane;
    if ((lanes >> source & 1) != 0) return block.thread(thread.warp(), source).wait.value;
    report("shuffle-from-absent-lane", thread.wait.site, [&](Record& record) {
        describe_thread(record.number("lane", source), "at", thread, thread.wait.site);
    });
    return fresh_byte * 0x0101010101010101ULL;
}

template <class Test>
unsigned lanes_where(unsigned warp, unsigned among, const Test& test) {
    unsigned chosen = 0;
    for_each_lane(among, [&](unsigned lane) {
        if (test(block.thread(warp, lane))) chosen |= 1U << lane;
    });
    return chosen;
}

void complete_meeting(unsigned warp, unsigned lanes, WarpOp op) {
    const unsigned ballot =
        lanes_where(warp, lanes, [](const Thread& thread) { return thread.wait.value != 0; });
    const bool went_well = op != WarpOp::matrix || complete_matrix_call(warp, lanes);
    // Waking the lanes in a scrambled order keeps code from relying on lockstep.
    const unsigned scramble = next_random() % limits::warp_size;
    for (unsigned turn = 0; turn < limits::warp_size; ++turn) {
        if ((lanes >> (turn ^ scramble) & 1) == 0) continue;
        Thread& thread = block.thread(warp, turn ^ scramble);
        const auto matches = [&](const Thread& peer) {
            return peer.wait.value == thread.wait.value;
        };
        thread.wait.result = op == WarpOp::shuffle  ? shuffled_value(thread, lanes)
                             : op == WarpOp::ballot ? ballot
                             : op == WarpOp::match  ? lanes_where(warp, lanes, matches)
                             : went_well            ? lanes
                                                    : 0;
        wake(thread);
    }
    block.warps[warp].waiting &= ~lanes;
    if (op != WarpOp::active_mask) order_at_warp_meeting(warp, lanes, op == WarpOp::sync);
}

// The lanes that wait in the same kind of call as `thread`, with the same mask.
unsigned partners_of(const Thread& thread) {
    return lanes_where(thread.warp(), block.warps[thread.warp()].waiting, [&](const Thread& peer) {
        return peer.wait.op == thread.wait.op && peer.wait.mask == thread.wait.mask;
    });
}

bool try_meeting(const Thread& thread) {
    const Warp& warp = block.warps[thread.warp()];
    const unsigned needed = thread.wait.mask & ~warp.gone;
    if (thread.wait.op == WarpOp::active_mask || (needed & ~warp.waiting) != 0) return false;
    if (partners_of(thread) != needed) return false;

    for_each_lane(thread.wait.mask & warp.gone, [&](unsigned lane) {
        const unsigned rank = thread.warp() * limits::warp_size + lane;
        if (rank < block.size && block.threads[rank].state == State::ran_to_end) {
            report_divergence("warp-call-skipped", thread, block.threads[rank]);
        }
    });
    complete_meeting(thread.warp(), needed, thread.wait.op);
    return true;
}

// __activemask gives the lanes that are together. As on a GPU, those furthest behind go first.
bool release_active_lanes(unsigned warp) {
    const unsigned asking = lanes_where(warp, block.warps[warp].waiting, [](const Thread& thread) {
        return thread.wait.op == WarpOp::active_mask;
    });
    const Wait* earliest = nullptr;
    for_each_lane(asking, [&](unsigned lane) {
        const Wait& wait = block.thread(warp, lane).wait;
        if (earliest == nullptr || address_of(wait.site) < address_of(earliest->site)) {
            earliest = &wait;
        }
    });
    if (earliest == nullptr) return false;
    const auto together = [&](const Thread& t) { return t.wait.call_path == earliest->call_path; };
    complete_meeting(warp, lanes_where(warp, asking, together), WarpOp::active_mask);
    return true;
}

bool break_warp_deadlock() {
    for (unsigned warp = 0; warp < block.warp_count(); ++warp) {
        if (block.warps[warp].waiting == 0) continue;
        const Thread& waiter = block.thread(warp, __builtin_ctz(block.warps[warp].waiting));
        const unsigned present = partners_of(waiter);
        const unsigned absent = waiter.wait.mask & ~block.warps[warp].gone & ~present;
        report_divergence("warp-call-mismatch", waiter, block.thread(warp, __builtin_ctz(absent)));
        complete_meeting(warp, present, waiter.wait.op);
        return true;
    }
    return false;
}

// ---- The block

BarrierVotes last_votes;

void release_barrier() {
    const Thread& first = *std::find_if(block.begin(), block.end(), [](const Thread& thread) {
        return thread.state == State::at_barrier;
    });
    last_votes = {};
    for (const Thread& thread : block) {
        if (thread.state == State::ran_to_end) {
            report_divergence("barrier-skipped", first, thread);
        } else if (thread.state == State::at_barrier) {
            if (thread.wait.call_path != first.wait.call_path) {
                // The earlier barrier is the one that some threads went past.
                const bool earlier = address_of(thread.wait.site) < address_of(first.wait.site);
                report_divergence("barrier-mismatch", earlier ? thread : first,
                                  earlier ? first : thread);
            }
            ++last_votes.threads;
            last_votes.yes += static_cast<int>(thread.wait.value);
        }
    }
    if (settings.profile) replay_block();
    if (settings.draws) record_barrier(first.wait.site);
    order_at_barrier();
    for (Thread& thread : block) {
        if (thread.state == State::at_barrier) wake(thread);
    }
    shuffle_ready_threads();
}

// The votes stand until every thread has read them: no barrier opens while a thread can run.
BarrierVotes wait_at_barrier(Frame caller, bool vote) {
    Thread& thread = running_thread();
    begin_wait(thread, caller, vote);
    suspend(thread, State::at_barrier);
    return last_votes;
}

std::uint64_t wait_for_lanes(Frame caller, WarpOp op, unsigned mask, std::uint64_t value,
                             unsigned source_lane) {
    Thread& thread = running_thread();
    begin_wait(thread, caller, value);
    thread.wait.op = op;
    thread.wait.mask = mask;
    thread.wait.source_lane = source_lane % limits::warp_size;
    if (op != WarpOp::active_mask && (mask >> thread.lane() & 1) == 0) {
        report_divergence("lane-not-in-mask", thread, thread);
        return value;
    }
    block.warps[thread.warp()].waiting |= 1U << thread.lane();
    thread.state = State::in_warp_call;
    try_meeting(thread);
    suspend(thread, thread.state);
    return thread.wait.result;
}

}  // namespace

bool release_warps() {
    bool released = false;
    for (unsigned warp = 0; warp < block.warp_count(); ++warp) {
        bool met = false;
        for_each_lane(block.warps[warp].waiting, [&](unsigned lane) {
            const Thread& thread = block.thread(warp, lane);
            met |= thread.state == State::in_warp_call && try_meeting(thread);
        });
        released |= met || release_active_lanes(warp);
    }
    return released;
}

void release_waiting_threads() {
    if (!release_warps() && !break_warp_deadlock()) release_barrier();
}

unsigned lane_id() { return running_thread().lane(); }

unsigned long long meet_warp(WarpOp op, unsigned mask, unsigned long long value,
                             unsigned source_lane) {
    return wait_for_lanes(WARPBOOK_CALLER, op, mask, value, source_lane);
}

bool meet_whole_warp(Frame caller, const void* call) {
    return wait_for_lanes(caller, WarpOp::matrix, ~0U, reinterpret_cast<std::uintptr_t>(call), 0) !=
           0;
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

void __syncthreads() { wait_at_barrier(WARPBOOK_CALLER, false); }
int __syncthreads_count(int predicate) { return wait_at_barrier(WARPBOOK_CALLER, predicate).yes; }
int __syncthreads_or(int predicate) { return wait_at_barrier(WARPBOOK_CALLER, predicate).yes > 0; }
int __syncthreads_and(int predicate) {
    const BarrierVotes votes = wait_at_barrier(WARPBOOK_CALLER, predicate);
    return votes.yes == votes.threads;
}

void __threadfence() { order_at_fence(running_thread(), device_scope); }
void __threadfence_block() { order_at_fence(running_thread(), block_scope); }

void __nanosleep(unsigned /*nanoseconds*/) {
    running_thread();
    end_turn();
}
