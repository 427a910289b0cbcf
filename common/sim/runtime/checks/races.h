// Compares a kernel's access with the earlier ones to the same bytes, and leaves its stamp there.
#pragma once

#include "checks/locks.h"
#include "checks/ordering.h"
#include "checks/race_reports.h"
#include "checks/rewrites.h"
#include "machine/access.h"

namespace warpbook::detail {

WARPBOOK_RARE void report_race(const Thread& thread, const Buffer& buffer, MemoryAccess access,
                               Stamp earlier);
WARPBOOK_RARE void check_against_transfers(const Thread& thread, const Buffer& buffer,
                                           MemoryAccess access);

// A cell remembers few accesses. Where blocks interleave, one block's could push out another's,
// and then a barrier would seem to order them all. These two keep an access by a second block.
WARPBOOK_RARE bool holds_readers_of_two_blocks(const Thread& thread, const Shadow& shadow,
                                               std::size_t cell, MemoryAccess access);
WARPBOOK_RARE void check_other_atomic(const Thread& thread, const Buffer& buffer, Shadow& shadow,
                                      std::size_t cell, MemoryAccess access);

// A plain access after atomics. The first of them may be the thread's own, and the latest
// another's.
WARPBOOK_RARE void check_latest_atomic(const Thread& thread, const Buffer& buffer, Shadow& shadow,
                                       std::size_t cell, MemoryAccess access);

// atomicAdd_block and its kin are not atomic for other blocks. This comes before check_races.
void check_atomic_scope(const Thread& thread, Buffer& buffer, const MemoryAccess& access,
                        Scope scope);

// Whether two accesses to one byte, at least one of them a write, need something to order them.
inline bool need_ordering(Stamp earlier, Access kind, const Thread& thread, Range bytes) {
    const Access other = earlier.kind();
    if (!is_atomic(other) && !is_atomic(kind)) return true;
    if (other >= Access::atomic && kind >= Access::atomic) return false;
    // Under a lock, a volatile store is data and not a flag.
    if ((other == Access::flag_store || kind == Access::flag_store) &&
        earlier_tenure(earlier, thread, bytes.begin) != nullptr) {
        return true;
    }
    // An atomic has seen all earlier ones, so the last block may reset the counter of its ticket.
    const Handover& handover = thread.handover;
    const bool seen =
        handover.last_atomic_address == bytes.begin || earlier.time() < handover.heard;
    if (is_atomic(other) && seen) return false;
    const Access lesser = std::min(kind, other), greater = std::max(kind, other);
    if (lesser == Access::write) return true;
    // A compare-and-swap loop begins with a plain read, which it then checks.
    return lesser == Access::read && greater != Access::compare_and_swap;
}

inline void check_races(const Thread& thread, Buffer& buffer, Shadow& shadow,
                        const MemoryAccess& access) {
    const Access kind = access.kind;
    const Launch& launch = *thread.block->launch;
    const Stamp mine = stamp_of(thread, access);
    const auto unordered = [&](Stamp earlier) {
        return !earlier.empty() && !happens_before(earlier, thread, shadow, access);
    };
    const auto check = [&](Stamp earlier) {
        if (!unordered(earlier)) return true;
        if (need_ordering(earlier, kind, thread, access.bytes)) {
            report_race(thread, buffer, access, earlier);
        }
        return false;
    };

    History& history = shadow.history;
    const std::size_t offset = access.bytes.begin - buffer.bytes.begin;
    history.spread_rows();
    history.fit(offset, access.bytes.size);
    const std::size_t end = history.cell_of(offset + access.bytes.size);
    for (std::size_t cell = history.cell_of(offset); cell < end; ++cell) {
        const Stamp last_write = History::get(history.writes, cell);
        const bool after_last_write = !unordered(last_write);
        if (!after_last_write && need_ordering(last_write, kind, thread, access.bytes)) {
            if (may_be_rewrite(thread, buffer, cell, access)) continue;
            report_race(thread, buffer, access, last_write);
        } else if (last_write.kind() >= Access::atomic && !is_atomic(kind)) {
            check_latest_atomic(thread, buffer, shadow, cell, access);
        }
        if (kind >= Access::atomic) history.set(history.latest_atomics, cell, mine);
        if (launch.interleaves) check_other_atomic(thread, buffer, shadow, cell, access);
        if (!is_write(kind)) {
            // Keep a reader that this one does not follow: a later write must be after both.
            const bool keep_first = unordered(History::get(history.first_reads, cell));
            if (keep_first && launch.interleaves &&
                holds_readers_of_two_blocks(thread, shadow, cell, access)) {
                continue;
            }
            history.set(keep_first ? history.last_reads : history.first_reads, cell, mine);
            continue;
        }
        for (History::Plane* reads : {&history.first_reads, &history.last_reads}) {
            const Stamp read = History::get(*reads, cell);
            if (!read.empty() && check(read) && kind == Access::write) (*reads)[cell] = Stamp();
        }
        // Of many unordered atomics keep the first, which every later plain access races with.
        if (after_last_write || !is_atomic(kind)) history.set(history.writes, cell, mine);
    }

    if (buffer.transfers.latest >= launch.precedence.settled_before()) {
        check_against_transfers(thread, buffer, access);
    }
}

}  // namespace warpbook::detail
