#include "checks/locks.h"

#include <unordered_map>

namespace warpbook::detail {
namespace {

// Only those that ended. A compare-and-swap loop seems to take a lock, but never gives it up.
auto& tenures_by_thread = *new std::unordered_map<std::uint64_t, std::vector<Tenure>>;

std::uint64_t thread_key(std::uint64_t block, unsigned rank) {
    return block * limits::block_threads + rank;
}

void give_up_lock(Thread& thread) {
    Tenure& tenure = thread.handover.tenure;
    if (tenure.begin != 0) {
        tenure.end = thread.block->advance();
        tenures_by_thread[thread_key(thread.block->number, thread.rank)].push_back(tenure);
    }
    tenure = {};
}

}  // namespace

bool takes_lock(Access kind, AtomicResult result) {
    return result.replaces && result.changed() &&
           (kind == Access::compare_and_swap || result.before == 0);
}

void forget_locks() {
    if (!tenures_by_thread.empty()) tenures_by_thread = {};
}

void note_poll(Thread& thread, std::uintptr_t address) {
    // The last poll before a fence is the one that saw the ticket's turn.
    Handover& handover = thread.handover;
    if (handover.has_ticket && handover.tenure.begin == 0) {
        handover.tenure = {address, 0, true, now};
    }
}

void note_change(Thread& thread, std::uintptr_t address, Access kind, AtomicResult result) {
    Tenure& tenure = thread.handover.tenure;
    if (tenure.lock == address && (tenure.by_ticket || result.after == tenure.free_value)) {
        give_up_lock(thread);
    } else if (takes_lock(kind, result)) {
        const Time time = thread.block->advance();
        tenure = {address, result.before, false, time, time};
    } else if (!result.replaces) {
        thread.handover.has_ticket = true;
    }
}

void note_flag_store(Thread& thread, std::uintptr_t address) {
    if (thread.handover.tenure.lock == address) give_up_lock(thread);
}

void note_fence(Thread& thread, Scope scope) {
    Tenure& tenure = thread.handover.tenure;
    if (tenure.lock == 0) return;
    if (tenure.begin == 0) tenure.begin = thread.block->time;
    for (int reach = block_scope; reach <= scope; ++reach) {
        if (tenure.fenced[reach] == 0) tenure.fenced[reach] = thread.block->time;
    }
}

const Tenure* earlier_tenure(Stamp earlier, const Thread& thread, std::uintptr_t address) {
    const Tenure& mine = thread.handover.tenure;
    const Operation& launch = thread.block->launch->operation;
    const Time time = earlier.time();
    if (mine.begin == 0 || address == mine.lock || time < launch.start) return nullptr;
    const auto found = tenures_by_thread.find(thread_key(launch.block_at(time), earlier.rank()));
    if (found == tenures_by_thread.end()) return nullptr;

    const std::vector<Tenure>& tenures = found->second;
    const auto theirs = std::partition_point(tenures.begin(), tenures.end(),
                                             [&](const Tenure& t) { return t.end <= time; });
    if (theirs == tenures.end() || time < theirs->begin) return nullptr;
    const bool same_lock = theirs->lock == mine.lock && theirs->free_value == mine.free_value;
    return same_lock && theirs->end <= mine.saw_free ? &*theirs : nullptr;
}

}  // namespace warpbook::detail
