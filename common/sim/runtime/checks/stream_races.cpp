#include "checks/stream_races.h"

#include "machine/describe.h"

namespace warpbook::detail {
namespace {

// A kernel's access that may still be running and that conflicts with this one; empty if none.
Stamp rival_kernel_access(const Buffer& buffer, Range& bytes, Access kind,
                          const Precedence& precedence) {
    if (buffer.last_kernel_use < precedence.settled_before()) return {};
    const History& history = buffer.shadow.history;
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    const std::size_t last = history.cell_of(offset + bytes.size - 1);
    for (std::size_t cell = history.cell_of(offset); cell <= last; ++cell) {
        for (const auto* plane : {&history.writes, &history.first_reads, &history.last_reads}) {
            const Stamp stamp = History::get(*plane, cell);
            if (stamp.empty() || !(is_write(kind) || is_write(stamp.kind()))) continue;
            if (precedence.rival_at(stamp.time()) == nullptr) continue;
            bytes = {buffer.bytes.begin + history.offset_of(cell), history.offset_of(1)};
            return stamp;
        }
    }
    return {};
}

}  // namespace

const Transfer* rival_transfer(const Buffer& buffer, Range bytes, Access kind,
                               const Precedence& precedence) {
    for (const Transfer& transfer : buffer.transfers) {
        if ((is_write(kind) || is_write(transfer.kind)) && transfer.bytes.overlaps(bytes) &&
            precedence.rival_at(transfer.time) != nullptr) {
            return &transfer;
        }
    }
    return nullptr;
}

void check_stream_races(const Buffer& buffer, Range bytes, Access kind,
                        const Precedence& precedence, const char* call) {
    Stamp rival = rival_kernel_access(buffer, bytes, kind, precedence);
    if (rival.empty()) {
        const Transfer* transfer = rival_transfer(buffer, bytes, kind, precedence);
        if (transfer == nullptr) return;
        rival = Stamp(transfer->time, 0, transfer->kind, 0);
    }
    report_on_host("race", [&](Record& record) {
        if (call != nullptr) record.text("call", call);
        describe_access(record, &buffer, bytes, kind);
        describe_rival(record, *precedence.rival_at(rival.time()), rival, rival.kind());
    });
}

void remember_transfer(Buffer& buffer, Transfer transfer) {
    // Every access is compared with each of these, so a long list would be quadratic.
    constexpr std::size_t most = 64;
    auto& transfers = buffer.transfers;
    const auto finished = [](const Transfer& old) {
        return host_precedence().rival_at(old.time) == nullptr;
    };
    transfers.erase(std::remove_if(transfers.begin(), transfers.end(), finished), transfers.end());
    if (transfers.size() == most) transfers.erase(transfers.begin());
    transfers.push_back(transfer);
}

}  // namespace warpbook::detail
