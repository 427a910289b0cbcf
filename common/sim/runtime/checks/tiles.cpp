#include "checks/tiles.h"

#include "machine/arena.h"
#include "machine/describe.h"

namespace warpbook::detail {
namespace {

bool same_place(const Placement* a, const Placement* b) {
    return a == nullptr ||
           (a->start == b->start && a->stride == b->stride && a->by_columns == b->by_columns);
}

// Whether the tile runs off the end of one line into the next, if the buffer is a single matrix. A
// buffer does not say where its matrices begin, so this is only ever a suspicion.
bool wraps_around(const Placement& place, const Buffer& buffer) {
    const std::size_t pitch = place.stride * place.element_bytes();
    if (pitch == 0 || buffer.bytes.size % pitch != 0 ||
        buffer.origin == Buffer::Origin::dynamic_shared) {
        return false;
    }
    return (place.start - buffer.bytes.begin) % pitch +
               place.line_length() * place.element_bytes() >
           pitch;
}

// The first thing that is wrong with it, or null.
const char* fault_of(const Placement& place, const Buffer& buffer, Access kind) {
    const bool repeats_one_line = place.stride == 0 && !is_write(kind);
    if (place.stride * place.element_bytes() % 16 != 0) return "tile-stride-misaligned";
    if (place.stride < place.line_length() && !repeats_one_line) return "tile-stride-short";
    const auto alignment = std::min<std::size_t>(32, place.line_length() * place.element_bytes());
    if ((place.start - buffer.bytes.begin) % alignment != 0) return "tile-misaligned";
    if (buffer.alignment < alignment) return "tile-alignment-undeclared";
    return buffer.holds(place.start, place.span().size) ? nullptr : "tile-overhangs";
}

}  // namespace

void check_filled(const Thread& thread, const Fragment& tile, Site site) {
    if (*tile.filled) return;
    // A single byte may well look fresh by chance.
    const std::size_t size = std::max<std::size_t>(size_of(tile.number), 2);
    const auto begin = reinterpret_cast<std::uintptr_t>(tile.elements);
    for (std::size_t at = 0; at < distinct_elements(tile) * size_of(tile.number); at += size) {
        if (!looks_fresh(begin + at, size)) continue;
        report_in(*thread.block, "fragment-never-filled", site, [&](Record& record) {
            describe_at(record.number("operand", static_cast<int>(tile.operand)), thread);
        });
        return;
    }
}

bool check_placement(const Thread& thread, const Placement& place, Access kind, Site site) {
    const Buffer* buffer = arena.owner(place.start);
    if (buffer == nullptr || buffer->freed) return true;
    const char* fault = fault_of(place, *buffer, kind);
    if (thread.lane() == 0 && (fault != nullptr || wraps_around(place, *buffer))) {
        report_in(
            *thread.block, fault != nullptr ? fault : "wrapping-tile", site, [&](Record& record) {
                describe_at(record, thread);
                describe_access(record, buffer, {place.start, place.element_bytes()}, kind);
                record.list("tile",
                            {place.lines(), place.line_length(), place.stride, place.by_columns});
            });
    }
    return fault == nullptr;
}

bool is_well_placed(const Placement& place, Access kind) {
    const Buffer* buffer = arena.owner(place.start);
    return buffer != nullptr && fault_of(place, *buffer, kind) == nullptr &&
           !wraps_around(place, *buffer);
}

bool check_whole_warp(Block& block, unsigned warp, unsigned lanes) {
    const Thread& first = block.thread(warp, __builtin_ctz(lanes));
    for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
        const Thread& other = block.thread(warp, lane);
        const bool present =
            (lanes >> lane & 1) != 0 && other.wait.call_path == first.wait.call_path;
        if (present && same_place(first.wait.tile, other.wait.tile)) continue;
        report_in(block, present ? "lanes-disagree" : "warp-not-whole", first.wait.site,
                  [&](Record& record) {
                      describe_thread(record.number("lane", lane), "at", first, first.wait.site);
                      if (other.rank < block.size) {
                          describe_thread(record, "other", other,
                                          other.has_exited() ? 0 : other.wait.site);
                      }
                  });
        return false;
    }
    return true;
}

}  // namespace warpbook::detail
