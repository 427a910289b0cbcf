// Releases are matched to acquires by time, not by address: a thread that has acquired one release
// is taken to know all earlier ones. That keeps the cost linear where vector clocks for a million
// threads would be quadratic. It raises no false alarm, but misses data guarded by two locks.
#include "ordering.h"

#include <unordered_map>

namespace warpbook::detail {
namespace {

using Lanes = std::array<Time, limits::warp_size>;

// When each lane last heard from each other lane, directly or through a third.
class WarpClock {
  public:
    Time heard(unsigned listener, unsigned speaker) const {
        return std::max(all_met_, heard_[listener][speaker]);
    }

    void meet(unsigned lanes, bool whole_warp, Time time) {
        if (whole_warp) {
            all_met_ = time;
            return;
        }
        Lanes pooled{};
        for_each_lane(lanes, [&](unsigned lane) {
            std::transform(pooled.begin(), pooled.end(), heard_[lane].begin(), pooled.begin(),
                           [](Time a, Time b) { return std::max(a, b); });
            pooled[lane] = time;
        });
        for_each_lane(lanes, [&](unsigned lane) { heard_[lane] = pooled; });
    }

  private:
    Time all_met_ = 0;
    std::array<Lanes, limits::warp_size> heard_{};
};

std::array<WarpClock, max_warps> read_clocks, write_clocks;

// At `time`, an agent's accesses from before `covers` were released.
struct Release {
    Time covers, time;
};

// An agent is a thread, a warp or a block.
constexpr unsigned first_warp_agent = limits::block_threads;
constexpr unsigned block_agent = first_warp_agent + max_warps;

std::uint64_t agent_key(Time block_start, unsigned agent, Scope scope) {
    return block_start << 12 | agent << 1 | scope;
}

auto& releases_by_agent = *new std::unordered_map<std::uint64_t, std::vector<Release>>;
auto& last_release_at = *new std::unordered_map<std::uintptr_t, Time>;

void record_release(unsigned agent, Scope scope, Time covers) {
    if (covers <= block.start) return;
    auto& releases = releases_by_agent[agent_key(block.start, agent, scope)];
    if (releases.empty() || releases.back().covers < covers) releases.push_back({covers, now});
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
    const WarpClock& clock = (is_write(earlier.kind()) ? write_clocks : read_clocks)[thread.warp()];
    return earlier.time() < clock.heard(thread.lane(), earlier.rank() % limits::warp_size);
}

bool ordered_by_fence(Stamp earlier, const Thread& thread) {
    const Operation& launch = launch_in_progress->operation;
    const Time block_start = launch.block_starts[turn_at(launch, earlier.time())];
    const Scope scope = block_start == block.start ? block_scope : device_scope;
    for (const unsigned agent :
         {earlier.rank(), first_warp_agent + earlier.rank() / limits::warp_size, block_agent}) {
        if (was_released(agent_key(block_start, agent, scope), earlier.time(), thread.acquired)) {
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

void order_at_barrier() {
    const Time time = tick();
    for (const Scope scope : {block_scope, device_scope}) {
        if (block.last_fence[scope] > block.last_barrier) block.fenced[scope] = time;
    }
    block.last_barrier = time;
    if (last_release_at.empty()) return;

    Time acquired = 0;
    for (const Thread& thread : block) acquired = std::max(acquired, thread.acquired);
    for (Thread& thread : block) thread.acquired = acquired;
}

void order_at_warp_meeting(unsigned warp, unsigned lanes, bool orders_writes) {
    const Time time = tick();
    const bool whole_warp = (lanes | block.warps[warp].gone) == ~0U;
    read_clocks[warp].meet(lanes, whole_warp, time);
    if (orders_writes) write_clocks[warp].meet(lanes, whole_warp, time);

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
    const Time time = tick();
    // A fence covers what its thread did, and what it knows that its warp and its block did.
    for (int reach = block_scope; reach <= scope; ++reach) {
        thread.fenced[reach] = block.last_fence[reach] = time;
        thread.warp_fenced[reach] = thread.last_warp_meeting;
        thread.block_fenced[reach] = block.last_barrier;
    }
}

bool has_fenced(const Thread& thread) {
    return std::max({thread.fenced[block_scope], thread.warp_fenced[block_scope],
                     block.fenced[block_scope]}) > block.start;
}

void acquire(Thread& thread, std::uintptr_t address) {
    if (last_release_at.empty()) return;
    const auto found = last_release_at.find(address);
    if (found != last_release_at.end()) thread.acquired = std::max(thread.acquired, found->second);
}

void release(Thread& thread, std::uintptr_t address) {
    if (!has_fenced(thread)) return;
    last_release_at[address] = tick();
    for (const Scope scope : {block_scope, device_scope}) {
        record_release(thread.rank, scope, thread.fenced[scope]);
        record_release(first_warp_agent + thread.warp(), scope, thread.warp_fenced[scope]);
        record_release(block_agent, scope,
                       std::max(thread.block_fenced[scope], block.fenced[scope]));
    }
}

}  // namespace warpbook::detail
