#include "source/waiting.h"

#include "source/locals.h"
#include "source/meetings.h"
#include "source/scheduler.h"

namespace warpbook::detail {
namespace {

BarrierVotes wait_at_barrier(Frame caller, bool vote) {
    Strand& strand = kernel_strand();
    strand.value = vote;
    on_barrier_arrival(*strand.thread, site_of(caller), call_path_of(caller));
    suspend();
    return crew->last_votes;
}

BarrierVotes vote_at_barrier(Frame caller, bool vote) {
    on_values_shown(*kernel_strand().thread);
    return wait_at_barrier(caller, vote);
}

std::uint64_t wait_for_lanes(Strand& strand, const Wait& wait) {
    Thread& thread = *strand.thread;
    on_warp_call(thread, wait);
    if (thread.state == Thread::State::ready) return strand.value;
    try_meeting(thread);
    suspend();
    return strand.result;
}

}  // namespace

Strand& kernel_strand() {
    if (running == nullptr) stop_unsupported("barriers, fences and warp functions in host code");
    return *running;
}

unsigned lane_id() { return kernel_strand().thread->lane(); }

unsigned long long meet_warp(WarpOp op, unsigned mask, unsigned long long value,
                             unsigned source_lane) {
    const Frame caller = WARPBOOK_CALLER;
    Strand& strand = kernel_strand();
    strand.value = value;
    if (strand.locals != nullptr && op == WarpOp::shuffle) strand.locals->send_carried();
    strand.source_lane = source_lane % limits::warp_size;
    return wait_for_lanes(strand, {site_of(caller), call_path_of(caller), op, mask});
}

void meet_whole_warp(Frame caller, const Placement* tile, const Product* product) {
    Strand& strand = kernel_strand();
    strand.product = product;
    const Wait wait{site_of(caller), call_path_of(caller), WarpOp::matrix, ~0U, tile};
    if (wait_for_lanes(strand, wait) == 0) abandon_launch();
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

void __syncthreads() { wait_at_barrier(WARPBOOK_CALLER, false); }
int __syncthreads_count(int predicate) { return vote_at_barrier(WARPBOOK_CALLER, predicate).yes; }
int __syncthreads_or(int predicate) { return vote_at_barrier(WARPBOOK_CALLER, predicate).yes > 0; }
int __syncthreads_and(int predicate) {
    const BarrierVotes votes = vote_at_barrier(WARPBOOK_CALLER, predicate);
    return votes.yes == votes.threads;
}

void __threadfence() { on_fence(*kernel_strand().thread, device_scope); }
void __threadfence_block() { on_fence(*kernel_strand().thread, block_scope); }

void __nanosleep(unsigned /*nanoseconds*/) {
    kernel_strand();
    spend_poll();
    end_turn();
}
