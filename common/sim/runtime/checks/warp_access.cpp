#include "checks/warp_access.h"

#include "checks/garbage.h"
#include "machine/buffer.h"

namespace warpbook::detail {
namespace {

// What a thread can tell of a stamp at a glance, while its block is the only resident one.
class Glance {
  public:
    explicit Glance(const Block& block)
        : settled_(
              std::min(block.launch->precedence.settled_before(), block.launch->operation.start)),
          start_(block.start),
          barrier_(block.last_barrier) {}

    // It has no branches, so that a loop over the lanes becomes vector instructions.
    bool precedes(Stamp earlier, std::int64_t rank) const {
        const auto time = static_cast<std::int64_t>(earlier.time());
        const bool in_block = (time < barrier_) | (earlier.rank() == rank);
        return (time < settled_) | ((time >= start_) & in_block);
    }

  private:
    std::int64_t settled_, start_, barrier_;
};

// Stamps a run of cells, of which each thread from `first_rank` on has 2^`shift`.
class Stamper {
  public:
    Stamper(const Block& block, History& history, const WarpAccess& access, unsigned shift)
        : glance_(block),
          history_(history),
          stamp_(block.time, 0, access.kind, access.site),
          shift_(shift),
          writes_(is_write(access.kind)) {}

    // False, with nothing changed, if that needs a closer look.
    bool stamp(std::size_t first, unsigned count, unsigned first_rank) const {
        if (!all_precede(history_.writes, first, count, first_rank)) return false;
        if (!writes_ && shift_ == 0 && count == History::row_cells) {
            Stamp* const row = history_.row_read_at(first);
            if (row != nullptr && glance_.precedes(*row, first_rank)) {
                *row = stamp_.by(first_rank);
                return true;
            }
        }
        history_.spread_rows();
        if (writes_) return stamp_write(first, count, first_rank);
        if (all_precede(history_.first_reads, first, count, first_rank)) {
            fill(history_.first_reads, first, count, first_rank);
            return true;
        }
        // As check_races does, keep a reader that this one may not follow.
        Stamp* const first_reads = &history_.first_reads[first];
        Stamp* const last_reads = &history_.made(history_.last_reads)[first];
        for (unsigned i = 0; i < count; ++i) {
            const unsigned rank = first_rank + (i >> shift_);
            (glance_.precedes(first_reads[i], rank) ? first_reads : last_reads)[i] =
                stamp_.by(rank);
        }
        return true;
    }

  private:
    bool all_precede(const History::Plane& plane, std::size_t first, unsigned count,
                     unsigned first_rank) const {
        if (!plane) return true;
        const Stamp* stamps = &plane[first];
        std::int64_t others = 0;
        for (std::size_t i = 0; i < count; ++i) {
            others += !glance_.precedes(stamps[i], first_rank + (i >> shift_));
        }
        return others == 0;
    }

    void fill(History::Plane& plane, std::size_t first, unsigned count, unsigned first_rank) const {
        Stamp* stamps = &history_.made(plane)[first];
        const Stamp stamp = stamp_;
        for (unsigned i = 0; i < count; ++i) stamps[i] = stamp.by(first_rank + (i >> shift_));
    }

    bool stamp_write(std::size_t first, unsigned count, unsigned first_rank) const {
        if (!all_precede(history_.first_reads, first, count, first_rank) ||
            !all_precede(history_.last_reads, first, count, first_rank)) {
            return false;
        }
        for (History::Plane* reads : {&history_.first_reads, &history_.last_reads}) {
            if (*reads) std::fill_n(&(*reads)[first], count, Stamp());
        }
        fill(history_.writes, first, count, first_rank);
        return true;
    }

    Glance glance_;
    History& history_;
    Stamp stamp_;
    unsigned shift_;
    bool writes_;
};

}  // namespace

unsigned pass_plain_lanes(Block& block, const WarpAccess& access) {
    const Launch& launch = *block.launch;
    Buffer& buffer = *access.buffer;
    Shadow& shadow = buffer.shadow;
    const bool writes = is_write(access.kind);
    if (launch.interleaves || garbage_is_about || block.has_rewrites ||
        buffer.transfers.latest >= launch.precedence.settled_before() ||
        (writes && buffer.space == Space::constant)) {
        return 0;
    }
    buffer.last_kernel_use = block.start;
    if (writes) buffer.last_writer_threads = launch.thread_count;

    History& history = shadow.history;
    if (access.may_race) history.fit(access.start, access.size);
    const unsigned cells = std::max<unsigned>(history.cell_of(access.size), 1);
    const Stamper stamper(block, history, access, __builtin_ctz(cells));
    const auto passes = [&](std::size_t offset, unsigned lane, unsigned count) {
        unsigned char* const flags = shadow.fully_written ? nullptr : &shadow.written[offset];
        const std::size_t size = std::size_t{count} * access.size;
        if (!writes && flags != nullptr && std::memchr(flags, 0, size) != nullptr) return false;
        const unsigned rank = access.warp * limits::warp_size + lane;
        if (access.may_race && !stamper.stamp(history.cell_of(offset), count * cells, rank)) {
            return false;
        }
        if (writes && flags != nullptr) std::memset(flags, 1, size);
        return true;
    };

    if (access.beyond == nullptr) return passes(access.start, 0, limits::warp_size) ? ~0U : 0;
    unsigned passed = 0;
    for (unsigned left = access.lanes; left != 0; left &= left - 1) {
        const unsigned lane = __builtin_ctz(left);
        if (!passes(access.start + access.beyond[lane], lane, 1)) break;
        passed |= 1U << lane;
    }
    return passed;
}

}  // namespace warpbook::detail
