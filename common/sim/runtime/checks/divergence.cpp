#include "checks/divergence.h"

#include <algorithm>

#include "machine/describe.h"

namespace warpbook::detail {
namespace {

// `waiter` waits for `other`, which is elsewhere or has finished.
void report_divergence(const char* cause, const Thread& waiter, const Thread& other) {
    // A WMMA call reports its absent lanes itself.
    if (waiter.state == Thread::State::in_warp_call && waiter.wait.op == WarpOp::matrix) return;
    Block& block = *waiter.block;
    report_in(block, cause, waiter.wait.site, [&](Record& record) {
        const auto with_waiter = [&](const Thread& thread) {
            return thread.state == waiter.state && thread.wait.call_path == waiter.wait.call_path;
        };
        record.number("waiting", std::count_if(block.begin(), block.end(), with_waiter));
        record.number("mask", waiter.wait.mask);
        describe_thread(record, "at", waiter, waiter.wait.site);
        describe_thread(record, "other", other, other.has_exited() ? 0 : other.wait.site);
    });
}

}  // namespace

void check_barrier(const Thread& first) {
    for (const Thread& thread : *first.block) {
        if (thread.state == Thread::State::ran_to_end) {
            report_divergence("barrier-skipped", first, thread);
        } else if (thread.state == Thread::State::at_barrier &&
                   thread.wait.call_path != first.wait.call_path) {
            // The earlier barrier is the one that some threads went past.
            const bool earlier = address_of(thread.wait.site) < address_of(first.wait.site);
            report_divergence("barrier-mismatch", earlier ? thread : first,
                              earlier ? first : thread);
        }
    }
}

bool check_own_lane(const Thread& thread) {
    const Wait& wait = thread.wait;
    if (wait.op == WarpOp::active_mask || (wait.mask >> thread.lane() & 1) != 0) return true;
    report_divergence("lane-not-in-mask", thread, thread);
    return false;
}

void check_warp_meeting(const Thread& waiter, unsigned lanes) {
    if (waiter.wait.op == WarpOp::active_mask) return;
    Block& block = *waiter.block;
    const unsigned warp = waiter.warp(), gone = block.warps[warp].gone;
    if (const unsigned absent = waiter.wait.mask & ~gone & ~lanes; absent != 0) {
        return report_divergence("warp-call-mismatch", waiter,
                                 block.thread(warp, __builtin_ctz(absent)));
    }
    for_each_lane(waiter.wait.mask & gone, [&](unsigned lane) {
        const Thread& thread = block.thread(warp, lane);
        if (thread.rank < block.size && thread.state == Thread::State::ran_to_end) {
            report_divergence("warp-call-skipped", waiter, thread);
        }
    });
}

void report_absent_source(const Thread& thread, unsigned source_lane) {
    report_in(*thread.block, "shuffle-from-absent-lane", thread.wait.site, [&](Record& record) {
        describe_thread(record.number("lane", source_lane), "at", thread, thread.wait.site);
    });
}

}  // namespace warpbook::detail
