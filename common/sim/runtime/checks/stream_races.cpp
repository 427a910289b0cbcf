#include "checks/stream_races.h"

#include <utility>

#include "machine/describe.h"

namespace warpbook::detail {
namespace {

// The host's last read that raced with a kernel's atomic. It may yet prove to begin a
// compare-and-swap loop, which checks what it has read.
struct EarlyRead {
    std::uintptr_t address = 0;
    Time rival = 0;
    Fault* fault = nullptr;
};
thread_local EarlyRead early_read;

// Whether a kernel's access needs to be ordered with one by the host or by a copy.
bool conflicts_with_kernel(Access in_kernel, Access kind) {
    if (!is_atomic(kind)) return is_write(kind) || is_write(in_kernel);
    return in_kernel == Access::write ||
           (in_kernel == Access::read && kind != Access::compare_and_swap);
}

// A kernel's access that may still be running and that conflicts with this one; empty if none.
Stamp rival_kernel_access(const Buffer& buffer, Range& bytes, Access kind,
                          const Precedence& precedence) {
    if (buffer.last_kernel_use < precedence.settled_before()) return {};
    History& history = buffer.shadow.history;
    if (is_write(kind)) history.spread_rows();
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    const std::size_t last = history.cell_of(offset + bytes.size - 1);
    for (std::size_t cell = history.cell_of(offset); cell <= last; ++cell) {
        for (const auto* plane : {&history.writes, &history.first_reads, &history.last_reads}) {
            const Stamp stamp = History::get(*plane, cell);
            if (stamp.empty() || !conflicts_with_kernel(stamp.kind(), kind)) continue;
            if (precedence.rival_at(stamp.time()) == nullptr) continue;
            bytes = {buffer.bytes.begin + history.offset_of(cell), history.offset_of(1)};
            return stamp;
        }
    }
    return {};
}

struct StreamRace {
    Stamp rival;
    Fault* fault = nullptr;
};

StreamRace check_against_unfinished(const Buffer& buffer, Range bytes, Access kind,
                                    const Precedence& precedence, const char* call) {
    Stamp rival = rival_kernel_access(buffer, bytes, kind, precedence);
    if (rival.empty()) rival = rival_transfer(buffer, bytes, kind, precedence);
    if (rival.empty()) return {};
    return {rival, &report_on_host("race", [&](Record& record) {
                if (call != nullptr) record.text("call", call);
                describe_access(record, &buffer, bytes, kind);
                describe_rival(record, *precedence.rival_at(rival.time()), rival, rival.kind());
            })};
}

}  // namespace

Stamp rival_transfer(const Buffer& buffer, Range bytes, Access kind, const Precedence& precedence) {
    const Transfers& transfers = buffer.transfers;
    Stamp rival;
    const auto search = [&](const TimesByByte& times, Access theirs) {
        times.for_each_in(bytes, [&](Range /*part*/, Time time) {
            if (precedence.rival_at(time) != nullptr) rival = Stamp(time, 0, theirs, 0);
        });
    };
    if (transfers.latest < precedence.settled_before()) return rival;
    if (is_write(kind)) {
        search(transfers.other_reads, Access::read);
        search(transfers.last_reads, Access::read);
    }
    search(transfers.writes, Access::write);
    return rival;
}

void check_host_races(const Buffer& buffer, Range bytes, Access kind) {
    // A volatile or atomic read is how a host polls for a kernel's progress, on purpose.
    if (kind == Access::volatile_read) return;
    if (kind == Access::compare_and_swap && early_read.address == bytes.begin &&
        host_precedence().rival_at(early_read.rival) != nullptr) {
        ++std::exchange(early_read, {}).fault->withdrawn;
    }
    const StreamRace race =
        check_against_unfinished(buffer, bytes, kind, host_precedence(), nullptr);
    if (kind == Access::read && is_atomic(race.rival.kind())) {
        early_read = {bytes.begin, race.rival.time(), race.fault};
    }
}

void check_call_races(const Buffer& buffer, Range bytes, Access kind, const Precedence& precedence,
                      const char* call) {
    check_against_unfinished(buffer, bytes, kind, precedence, call);
}

void remember_transfer(Buffer& buffer, Range bytes, Access kind, const Issued& work) {
    Transfers& transfers = buffer.transfers;
    if (transfers.latest < host_precedence().settled_before()) transfers = {};
    transfers.latest = work.operation.start;
    if (is_write(kind)) return transfers.writes.set(bytes, transfers.latest);
    // Keep a reader that this one does not follow: a later write must be after both.
    transfers.last_reads.for_each_in(bytes, [&](Range part, Time time) {
        if (work.precedence.rival_at(time) != nullptr) transfers.other_reads.set(part, time);
    });
    transfers.last_reads.set(bytes, transfers.latest);
}

}  // namespace warpbook::detail
