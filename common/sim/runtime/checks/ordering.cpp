// Releases are matched to acquires by time, not by address: a thread that has acquired one release
// is taken to know all earlier ones. That keeps the cost linear where vector clocks for a million
// threads would be quadratic. It raises no false alarm, but misses data guarded by two locks.
#include "checks/ordering.h"

#include <unordered_map>

namespace warpbook::detail {
namespace {

// At `time`, an agent's accesses from before `covers` were released.
struct Release {
    Time covers, time;
};

// An agent is a thread, a warp or a block.
constexpr unsigned first_warp_agent = limits::block_threads;
constexpr unsigned block_agent = first_warp_agent + max_warps;

std::uint64_t agent_key(std::uint64_t block, unsigned agent, Scope scope) {
    return block << 12 | agent << 1 | scope;
}

auto& releases_by_agent = *new std::unordered_map<std::uint64_t, std::vector<Release>>;
auto& last_release_at = *new std::unordered_map<std::uintptr_t, Time>;

void record_release(const Block& block, unsigned agent, Scope scope, Time covers) {
    if (covers <= block.start) return;
    auto& releases = releases_by_agent[agent_key(block.number, agent, scope)];
    if (releases.empty() || releases.back().covers < covers)
        releases.push_back({covers, block.time});
}

bool was_released(std::uint64_t key, Time accessed, Time acquired) {
    const auto found = releases_by_agent.find(key);
    if (found == releases_by_agent.end()) return false;
    const auto first = std::upper_bound(found->second.begin(), found->second.end(), accessed,
                                        [](Time time, Release r) { return time < r.covers; });
    return first != found->second.end() && first->time <= acquired;
}

}  // namespace

bool ordered_by_warp(Stamp earlier, const Thread& thread) {
    if (earlier.rank() / limits::warp_size != thread.warp()) return false;
    const Warp& warp = thread.block->warps[thread.warp()];
    const WarpClock& clock = is_write(earlier.kind()) ? warp.writes : warp.reads;
    return earlier.time() < clock.heard(thread.lane(), earlier.rank() % limits::warp_size);
}

bool ordered_by_fence(Stamp earlier, const Thread& thread) {
    const std::uint64_t block = thread.block->launch->operation.block_at(earlier.time());
    const Scope scope = block == thread.block->number ? block_scope : device_scope;
    for (const unsigned agent :
         {earlier.rank(), first_warp_agent + earlier.rank() / limits::warp_size, block_agent}) {
        if (was_released(agent_key(block, agent, scope), earlier.time(), thread.acquired)) {
            return true;
        }
    }
    return false;
}

void forget_releases() {
    if (last_release_at.empty()) return;
    releases_by_agent = {};
    last_release_at = {};
}

void order_at_barrier(Block& block) {
    const Time time = block.advance();
    for (const Scope scope : {block_scope, device_scope}) {
        if (block.last_fence[scope] > block.last_barrier) block.fenced[scope] = time;
    }
    block.last_barrier = time;
    if (last_release_at.empty()) return;

    Time acquired = 0;
    for (const Thread& thread : block) acquired = std::max(acquired, thread.acquired);
    for (Thread& thread : block) thread.acquired = acquired;
}

void order_at_warp_meeting(Block& block, unsigned warp, unsigned lanes, bool orders_writes) {
    const Time time = block.advance();
    const bool whole_warp = (lanes | block.warps[warp].gone) == ~0U;
    block.warps[warp].reads.meet(lanes, whole_warp, time);
    if (orders_writes) block.warps[warp].writes.meet(lanes, whole_warp, time);

    Time acquired = 0;
    std::array<bool, 2> fenced{};
    for_each_lane(lanes, [&](unsigned lane) {
        const Thread& thread = block.thread(warp, lane);
        acquired = std::max(acquired, thread.acquired);
        for (const Scope scope : {block_scope, device_scope}) {
            fenced[scope] |= thread.fenced[scope] > std::max(thread.last_warp_meeting, block.start);
        }
    });
    for_each_lane(lanes, [&](unsigned lane) {
        Thread& thread = block.thread(warp, lane);
        thread.acquired = acquired;
        thread.last_warp_meeting = time;
        for (const Scope scope : {block_scope, device_scope}) {
            if (fenced[scope]) thread.warp_fenced[scope] = time;
        }
    });
}

void order_at_fence(Thread& thread, Scope scope) {
    Block& block = *thread.block;
    const Time time = block.advance();
    // A fence covers what its thread did, and what it knows that its warp and its block did.
    for (int reach = block_scope; reach <= scope; ++reach) {
        thread.fenced[reach] = block.last_fence[reach] = time;
        thread.warp_fenced[reach] = thread.last_warp_meeting;
        thread.block_fenced[reach] = block.last_barrier;
    }
}

void acquire(Thread& thread, std::uintptr_t address) {
    if (last_release_at.empty()) return;
    const auto found = last_release_at.find(address);
    if (found != last_release_at.end()) thread.acquired = std::max(thread.acquired, found->second);
}

void release(Thread& thread, std::uintptr_t address) {
    if (!has_fenced(thread)) return;
    Block& block = *thread.block;
    last_release_at[address] = block.advance();
    for (const Scope scope : {block_scope, device_scope}) {
        record_release(block, thread.rank, scope, thread.fenced[scope]);
        record_release(block, first_warp_agent + thread.warp(), scope, thread.warp_fenced[scope]);
        record_release(block, block_agent, scope,
                       std::max(thread.block_fenced[scope], block.fenced[scope]));
    }
}

}  // namespace warpbook::detail
