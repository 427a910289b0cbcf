// Checks one access by kernel code. This is the simulator's hot path, so what every access needs is
// inline here, and what only a faulty or unusual one needs is in kernel_access.cpp.
#pragma once

#include "arena.h"
#include "ordering.h"
#include "profile.h"
#include "recording.h"
#include "scheduler.h"

namespace warpbook::detail {

// True while a kernel binds one of the static references that stand for its __shared__ variables.
inline bool initialising_static = false;

WARPBOOK_RARE void check_outside_arena(Range bytes, Access kind, Frame caller);
WARPBOOK_RARE void report_stray_access(Range bytes, Access kind, Frame caller);
[[noreturn]] WARPBOOK_RARE void report_misaligned(std::uintptr_t address, std::size_t alignment,
                                                  Access kind, Frame caller);
[[noreturn]] WARPBOOK_RARE void report_constant_write(const Buffer& buffer, Range bytes, Site site);
WARPBOOK_RARE void report_never_written(const Buffer& buffer, Range bytes, Access kind, Site site);
WARPBOOK_RARE void report_race(const Buffer& buffer, Range bytes, Stamp mine, Stamp earlier);
WARPBOOK_RARE void check_against_transfers(const Buffer& buffer, Range bytes, Stamp mine);

// For a block's first access to a buffer.
WARPBOOK_RARE void begin_use(Buffer& buffer, Range bytes);

// Whether two accesses to one byte, at least one of them a write, need something to order them.
inline bool need_ordering(Stamp earlier, Access kind, const Thread& thread, Range bytes) {
    const Access other = earlier.kind();
    if (!is_atomic(other) && !is_atomic(kind)) return true;
    // An atomic has seen all earlier ones, so the last block may reset the counter of its ticket.
    const bool seen = thread.last_atomic_address == bytes.begin || earlier.time() < thread.acquired;
    if (is_atomic(other) && seen) return false;
    const Access lesser = std::min(kind, other), greater = std::max(kind, other);
    if (lesser == Access::write) return true;
    // A compare-and-swap loop begins with a plain read, which it then checks.
    return lesser == Access::read && greater != Access::compare_and_swap;
}

inline void check_races(const Thread& thread, Buffer& buffer, Range bytes, Access kind,
                        Stamp mine) {
    const auto unordered = [&](Stamp earlier) {
        return !earlier.empty() && !happens_before(earlier, thread, buffer.space);
    };
    const auto check = [&](Stamp earlier) {
        if (!unordered(earlier)) return true;
        if (need_ordering(earlier, kind, thread, bytes)) report_race(buffer, bytes, mine, earlier);
        return false;
    };

    History& history = buffer.history;
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    history.fit(offset, bytes.size);
    const std::size_t end = history.cell_of(offset + bytes.size);
    for (std::size_t cell = history.cell_of(offset); cell < end; ++cell) {
        const bool after_last_write = check(History::get(history.writes, cell));
        if (!is_write(kind)) {
            // Keep a reader that this one does not follow: a later write must be after both.
            const bool keep_first = unordered(History::get(history.first_reads, cell));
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
}

// `width` is how much of it a GPU would move in one instruction.
inline void check_kernel_access(Thread& thread, Range bytes, Access kind, std::size_t width,
                                Frame caller) {
    if (!arena.range.contains(bytes.begin)) return check_outside_arena(bytes, kind, caller);

    // Before the check, so that no other thread runs between it and the access itself.
    spend_turn(kind == Access::read || kind == Access::write ? 1 : cost_of_polling);

    Buffer* const owner = arena.owner(bytes.begin);
    if (owner == nullptr || !owner->holds(bytes.begin, bytes.size)) {
        return report_stray_access(bytes, kind, caller);
    }
    Buffer& buffer = *owner;
    if (buffer.last_kernel_use < block.start) begin_use(buffer, bytes);

    const Site site = site_of(caller);
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    if (is_write(kind)) {
        if (buffer.space == Space::constant) report_constant_write(buffer, bytes, site);
        if (!buffer.fully_written) std::memset(&buffer.written[offset], 1, bytes.size);
        buffer.last_writer_threads = launch_in_progress->thread_count;
    } else if (buffer.never_written(offset, bytes.size)) {
        report_never_written(buffer, bytes, kind, site);
    }

    const Stamp mine(now, thread.rank, kind, site);
    check_races(thread, buffer, bytes, kind, mine);
    if (!buffer.transfers.empty() &&
        buffer.transfers.back().time >= launch_in_progress->precedence.settled_before()) {
        check_against_transfers(buffer, bytes, mine);
    }
    if (!settings.profile) return;
    trace_access(thread, buffer.space, bytes, width, mine, caller);
    if (settings.draws) record_access(buffer, bytes, kind, site);
}

}  // namespace warpbook::detail
