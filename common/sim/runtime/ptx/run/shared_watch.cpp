#include "ptx/run/shared_watch.h"

#include <utility>

namespace warpbook::detail::ptx {
namespace {

// A tag is a time, these two flags, and a thread's rank.
constexpr unsigned time_shift = 12;
constexpr Word many_warps = 1 << 11, many_lanes = 1 << 10, who = (1 << time_shift) - 1;
constexpr Word which_warp = who & ~many_lanes & ~(warp_size - 1);
constexpr Word time_limit = 1 << (32 - time_shift);

// What one warp knows to be over.
struct Knowledge {
    bool covers(Word tag, Word rank) const {
        const Word differs = (tag ^ rank) & who;
        return tag < barrier || differs == 0 || ((differs & which_warp) == 0 && tag < meeting);
    }

    Word barrier, meeting;  // as tags
};

template <class Visit>
void for_each_cell(const Piece& piece, unsigned size, unsigned shift, Word first_rank,
                   const Visit& visit) {
    const unsigned cells = std::max(size >> shift, 1U);
    for_each_lane(piece.lanes, [&](unsigned lane) {
        const std::size_t first = piece.offset_of(lane) >> shift;
        for (std::size_t cell = first; cell < first + cells; ++cell) visit(cell, first_rank + lane);
    });
}

}  // namespace

void SharedWatch::begin(const Kernel& kernel) {
    if (std::exchange(kernel_, &kernel) != &kernel) variables_.assign(kernel.shared.size(), {});
    for (Watched& watched : variables_) {
        watched.last_change = 0;
        for (Plane* plane : {&watched.writes, &watched.reads, &watched.atomics}) {
            plane->tags.clear();
            plane->latest = 0;
        }
    }
    time_ = barrier_ = 1;
    last_meeting_ = last_sync_ = {};
}

void SharedWatch::pass_meeting(unsigned warp, bool orders_writes) {
    last_meeting_[warp] = ++time_;
    if (orders_writes) last_sync_[warp] = time_;
}

bool SharedWatch::was_written(std::size_t variable, std::size_t offset) const {
    const Watched& watched = variables_[variable];
    return !watched.writes.tags.empty() && watched.writes.tags[offset >> watched.cell_shift] != 0;
}

SharedWatch::Verdict SharedWatch::look(Watched& watched, std::size_t bytes, unsigned warp,
                                       const Reach& reach, const Piece& piece) {
    if (time_ >= time_limit) return Verdict::doubtful;
    const bool writes = is_write(reach.kind);
    const unsigned shift = watched.cell_shift;
    if (reach.size < 1U << shift) {
        watched.cell_shift = std::countr_zero(reach.size);
        return Verdict::look_closer;
    }
    if (writes && !watched.tags_reads && watched.reads.latest >= barrier_) {
        watched.tags_reads = true;
        return Verdict::look_closer;
    }

    Plane& own = !writes                   ? watched.reads
                 : reach.update != nullptr ? watched.atomics
                                           : watched.writes;
    const auto knowledge_of = [&](const Plane& plane) {
        const Word meeting = (&plane == &watched.reads ? last_meeting_ : last_sync_)[warp];
        return Knowledge{barrier_ << time_shift, meeting << time_shift};
    };
    bool is_safe = true;
    for (const Plane* other : {&watched.writes, &watched.reads, &watched.atomics}) {
        if (other == &own || other->latest < barrier_) continue;
        const Knowledge known = knowledge_of(*other);
        const Word* const tags = other->tags.data();
        for_each_cell(piece, reach.size, shift, warp * warp_size, [&](std::size_t cell, Word rank) {
            is_safe &= known.covers(tags[cell], rank);
        });
    }

    own.latest = time_;
    if (writes) watched.last_change = time_;
    if (writes || watched.tags_reads) {
        if (own.tags.empty()) own.tags.resize((bytes >> shift) + 1);
        const Knowledge known = knowledge_of(own);
        const bool may_share = &own != &watched.writes;
        const Word now = time_ << time_shift;
        Word* const tags = own.tags.data();
        for_each_cell(piece, reach.size, shift, warp * warp_size, [&](std::size_t cell, Word rank) {
            const Word earlier = tags[cell];
            const bool follows = known.covers(earlier, rank);
            const Word crowd = ((earlier ^ rank) & which_warp) == 0 ? many_lanes : many_warps;
            is_safe &= follows || may_share;
            tags[cell] = now | rank | (follows ? 0 : crowd);
        });
    }
    return is_safe ? Verdict::safe : Verdict::doubtful;
}

}  // namespace warpbook::detail::ptx
