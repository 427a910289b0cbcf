#include "checks/races.h"

#include "checks/stream_races.h"

namespace warpbook::detail {

void report_race(const Thread& thread, const Buffer& buffer, MemoryAccess access, Stamp earlier) {
    report_rivals("race", thread, buffer, access, earlier).harmless = false;
}

void check_latest_atomic(const Thread& thread, const Buffer& buffer, Shadow& shadow,
                         std::size_t cell, MemoryAccess access) {
    const Stamp latest = History::get(shadow.history.latest_atomics, cell);
    const bool starts_a_loop = latest.kind() == Access::compare_and_swap && !is_write(access.kind);
    if (latest.empty() || starts_a_loop || access.kind == Access::volatile_read) return;
    if (latest.time() >= thread.handover.heard && !happens_before(latest, thread, shadow, access)) {
        report_race(thread, buffer, access, latest);
    }
}

void check_atomic_scope(const Thread& thread, Buffer& buffer, const MemoryAccess& access,
                        Scope scope) {
    History& history = buffer.shadow.history;
    if (buffer.space == Space::shared || (scope == device_scope && !history.block_atomics)) return;
    const auto check = [&](Stamp earlier) {
        if (earlier.kind() >= Access::atomic && !thread.block->took(earlier.time()) &&
            !happens_before(earlier, thread, buffer.shadow, access)) {
            report_rivals("block-atomic", thread, buffer, access, earlier);
        }
    };
    const std::size_t offset = access.bytes.begin - buffer.bytes.begin;
    history.fit(offset, access.bytes.size);
    const std::size_t end = history.cell_of(offset + access.bytes.size);
    for (std::size_t cell = history.cell_of(offset); cell < end; ++cell) {
        const Stamp narrow = History::get(history.block_atomics, cell);
        check(narrow);
        if (scope == device_scope) continue;
        if (narrow.empty() || narrow.time() < thread.block->launch->operation.start) {
            check(History::get(history.writes, cell));
            check(History::get(history.other_atomics, cell));
        }
        history.set(history.block_atomics, cell, stamp_of(thread, access));
    }
}

void check_against_transfers(const Thread& thread, const Buffer& buffer, MemoryAccess access) {
    const Precedence& precedence = thread.block->launch->precedence;
    const Stamp transfer = rival_transfer(buffer, access.bytes, access.kind, precedence);
    if (!transfer.empty()) report_race(thread, buffer, access, transfer);
}

bool holds_readers_of_two_blocks(const Thread& thread, const Shadow& shadow, std::size_t cell,
                                 MemoryAccess access) {
    const Block& block = *thread.block;
    const Stamp last = History::get(shadow.history.last_reads, cell);
    return block.took(shadow.history.first_reads[cell].time()) && !last.empty() &&
           !block.took(last.time()) && !happens_before(last, thread, shadow, access);
}

void check_other_atomic(const Thread& thread, const Buffer& buffer, Shadow& shadow,
                        std::size_t cell, MemoryAccess access) {
    const auto unordered = [&](Stamp earlier) {
        return !earlier.empty() && !happens_before(earlier, thread, shadow, access);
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
