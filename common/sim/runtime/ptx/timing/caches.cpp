#include "ptx/timing/caches.h"

#include <utility>

namespace warpbook::detail::ptx {

// Gives the sectors that were not there.
unsigned Caches::bring_to_l1(Line& kept, unsigned sectors) {
    if (l1_intake_ - kept.in_l1_at > l1_lines_) kept.l1_sectors = 0;
    if (kept.l1_sectors == 0) kept.in_l1_at = ++l1_intake_;
    return sectors & ~std::exchange(kept.l1_sectors, kept.l1_sectors | sectors);
}

void Caches::bring_to_l2(Line& kept, const LineUse& line, const Use& use, bool writes) {
    if (l2_intake_ - kept.in_l2_at > l2_bytes_) kept.l2_halves = kept.dirty_halves = 0;
    const unsigned sectors = line.sectors(),
                   halves = unsigned{(sectors & 3) != 0} | unsigned{sectors > 3} << 1;
    const auto bytes_in = [](unsigned some) { return half_line_bytes * std::popcount(some); };
    const unsigned fresh = halves & ~(writes ? kept.dirty_halves : kept.l2_halves);
    const unsigned seen = kept.seen_halves >> 2 * writes & 3;

    BufferTraffic& counts = traffic[use.buffer];
    counts.lowest = std::min(counts.lowest, line.line * line_bytes);
    counts.highest = std::max(counts.highest, (line.line + 1) * line_bytes);
    (writes ? counts.written : counts.read) += bytes_in(fresh & ~seen);
    (writes ? counts.written_again : counts.read_again) += bytes_in(fresh & seen);
    if (use.is_scattered) {
        (writes ? counts.scattered_writes : counts.scattered_reads) += bytes_in(fresh);
    }
    if (writes) {
        const unsigned __int128 added = line.bytes & ~kept.changed;
        counts.changed +=
            std::popcount(static_cast<Wide>(added)) + std::popcount(static_cast<Wide>(added >> 64));
        kept.changed |= added;
        kept.dirty_halves |= halves;
    }
    l2_intake_ += bytes_in(halves & ~kept.l2_halves);
    if (kept.l2_halves == 0) kept.in_l2_at = l2_intake_;
    kept.l2_halves |= halves;
    kept.seen_halves |= halves << 2 * writes;
}

unsigned Caches::read(const LineUse& line, const Use& use, Moment& latest) {
    Line& kept = lines_[line.line];
    const unsigned missing = use.skips_l1 ? line.sectors() : bring_to_l1(kept, line.sectors());
    if (missing != 0) {
        bring_to_l2(kept, line, use, false);
        kept.arrival = use.arrival;
        kept.wave = wave_;
    }
    // What another load has just asked for is still on its way.
    if (kept.wave == wave_) latest = std::max(latest, std::min(kept.arrival, use.arrival));
    return std::popcount(missing);
}

unsigned Caches::write(const LineUse& line, const Use& use) {
    Line& kept = lines_[line.line];
    if (use.buffer == nullptr) bring_to_l1(kept, line.sectors());
    bring_to_l2(kept, line, use, true);
    return std::popcount(line.sectors());
}

}  // namespace warpbook::detail::ptx
