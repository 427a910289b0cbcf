#include "checks/races.h"

#include "checks/stream_races.h"
#include "machine/describe.h"

namespace warpbook::detail {

void report_race(const Thread& thread, const Buffer& buffer, MemoryAccess access, Stamp earlier) {
    const std::uint64_t both_sites = std::uint64_t{access.place.site} << 32 | earlier.site();
    report_in(*thread.block, "race", both_sites, [&](Record& record) {
        const Launch& launch = *thread.block->launch;
        const Operation& rival = earlier.time() >= launch.operation.start
                                     ? launch.operation
                                     : *launch.precedence.rival_at(earlier.time());
        describe_at(record, thread);
        describe_access(record, &buffer, access);
        describe_rival(record, rival, earlier, earlier.kind());
        record.number("after_atomic", thread.last_atomic_address != 0 && !is_atomic(access.kind));
    });
}

void check_against_transfers(const Thread& thread, const Buffer& buffer, MemoryAccess access) {
    const Precedence& precedence = thread.block->launch->precedence;
    if (const Transfer* transfer = rival_transfer(buffer, access.bytes, access.kind, precedence)) {
        report_race(thread, buffer, access, Stamp(transfer->time, 0, transfer->kind, 0));
    }
}

bool holds_readers_of_two_blocks(const Thread& thread, const Shadow& shadow, std::size_t cell) {
    const Block& block = *thread.block;
    const Stamp last = History::get(shadow.history.last_reads, cell);
    return block.took(shadow.history.first_reads[cell].time()) && !last.empty() &&
           !block.took(last.time()) && !happens_before(last, thread, shadow);
}

void check_other_atomic(const Thread& thread, const Buffer& buffer, Shadow& shadow,
                        std::size_t cell, MemoryAccess access) {
    const auto unordered = [&](Stamp earlier) {
        return !earlier.empty() && !happens_before(earlier, thread, shadow);
    };
    History& history = shadow.history;
    const Stamp first = History::get(history.writes, cell);
    const Stamp other = History::get(history.other_atomics, cell);
    if (!unordered(first)) {
        if (unordered(other) && need_ordering(other, access.kind, thread, access.bytes)) {
            report_race(thread, buffer, access, other);
        }
    } else if (is_atomic(access.kind) && !thread.block->took(first.time())) {
        history.set(history.other_atomics, cell, stamp_of(thread, access));
    }
}

}  // namespace warpbook::detail
