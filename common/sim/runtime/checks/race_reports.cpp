#include "checks/race_reports.h"

#include <bitset>

#include "checks/ordering.h"
#include "machine/describe.h"

namespace warpbook::detail {
namespace {

std::bitset<site_limit> peeking_sites;

std::uint64_t both_sites(const MemoryAccess& access, Stamp earlier) {
    return std::uint64_t{access.place.site} << 32 | earlier.site();
}

}  // namespace

Fault& report_rivals(const char* cause, const Thread& thread, const Buffer& buffer,
                     const MemoryAccess& access, Stamp earlier) {
    return report_in(*thread.block, cause, both_sites(access, earlier), [&](Record& record) {
        const Launch& launch = *thread.block->launch;
        const bool same_launch = earlier.time() >= launch.operation.start;
        const Operation& rival =
            same_launch ? launch.operation : *launch.precedence.rival_at(earlier.time());
        describe_at(record, thread);
        describe_access(record, &buffer, access);
        describe_rival(record, rival, earlier, earlier.kind());
        if (!same_launch) return;
        record.text("missing_fence", missing_fence(earlier, thread, access.bytes.begin));
        record.number("after_atomic",
                      thread.handover.last_atomic_address != 0 && !is_atomic(access.kind));
        record.number("read_site", is_write(access.kind) ? earlier.site() : access.place.site);
    });
}

bool is_harmful_race(const MemoryAccess& access, Stamp earlier) {
    const Fault* race = find_fault("race", both_sites(access, earlier));
    return race != nullptr && !race->harmless;
}

void note_peek(const Thread& thread, const History& history, std::size_t offset) {
    for (const History::Plane* reads : {&history.first_reads, &history.last_reads}) {
        const Stamp read = History::get(*reads, history.cell_of(offset));
        if (read.empty() || read.rank() != thread.rank || peeking_sites[read.site()] ||
            !thread.block->took(read.time())) {
            continue;
        }
        peeking_sites[read.site()] = true;
        const CallStack atomic = thread.block->launch->engine.calls_of(thread);
        Record("peek").number("read_site", read.site()).stack("stack", atomic).write();
    }
}

}  // namespace warpbook::detail
