#include "wmma.h"

#include "access.h"
#include "barriers.h"
#include "describe.h"
#include "tensor_core.h"

namespace warpbook::detail {
namespace {

// A tile's place in memory. It is made of lines: rows, or in a column-major one, columns.
struct Placement {
    std::size_t element_bytes() const { return size_of(tile.number); }
    int lines() const { return by_columns ? tile.columns : tile.rows; }
    unsigned line_length() const { return by_columns ? tile.rows : tile.columns; }

    std::uintptr_t at(std::size_t line, std::size_t place) const {
        return start + (line * stride + place) * element_bytes();
    }
    std::uintptr_t at(Cell cell) const {
        return by_columns ? at(cell.column, cell.row) : at(cell.row, cell.column);
    }
    Range span() const { return {start, at(lines() - 1, line_length()) - start}; }

    const Fragment& tile;
    std::uintptr_t start;
    unsigned stride;
    bool by_columns;
};

// What a lane brings to the meeting: one of the two.
struct MatrixCall {
    const Placement* placement;
    const Product* product;
};

const MatrixCall& call_of(const Thread& thread) {
    return *reinterpret_cast<const MatrixCall*>(thread.wait.value);
}

void meet(const MatrixCall& call, Frame caller) {
    if (!meet_whole_warp(caller, &call)) abort_launch(cudaErrorLaunchFailure);
}

bool same_place(const Placement* a, const Placement* b) {
    return a == nullptr ||
           (a->start == b->start && a->stride == b->stride && a->by_columns == b->by_columns);
}

void check_filled(const Fragment& tile, Frame caller) {
    if (*tile.filled) return;
    // A single byte may well look fresh by chance.
    const std::size_t size = std::max<std::size_t>(size_of(tile.number), 2);
    const auto begin = reinterpret_cast<std::uintptr_t>(tile.elements);
    for (std::size_t at = 0; at < distinct_elements(tile) * size_of(tile.number); at += size) {
        if (!looks_fresh(begin + at, size)) continue;
        report("fragment-never-filled", site_of(caller), [&](Record& record) {
            describe_here(record.number("operand", static_cast<int>(tile.operand)));
        });
        return;
    }
}

// Whether the tile runs off the end of one line into the next, if the buffer is a single matrix. A
// buffer does not say where its matrices begin, so this is only ever a suspicion.
bool wraps_around(const Placement& place, const Buffer& buffer) {
    const std::size_t pitch = place.stride * place.element_bytes();
    if (pitch == 0 || buffer.bytes.size % pitch != 0 ||
        buffer.origin == Buffer::Origin::dynamic_shared)
        return false;
    return (place.start - buffer.bytes.begin) % pitch +
               place.line_length() * place.element_bytes() >
           pitch;
}

// The first thing that is wrong with it, or null.
const char* fault_of(const Placement& place, const Buffer& buffer, Access kind) {
    const bool repeats_one_line = place.stride == 0 && !is_write(kind);
    if (place.stride * place.element_bytes() % 16 != 0) return "tile-stride-misaligned";
    if (place.stride < place.line_length() && !repeats_one_line) return "tile-stride-short";
    if (place.start % std::min<std::size_t>(32, place.line_length() * place.element_bytes()) != 0)
        return "tile-misaligned";
    return buffer.holds(place.start, place.span().size) ? nullptr : "tile-overhangs";
}

// False if the tile must not be touched. The ordinary checks deal with memory that is not a buffer.
bool check_placement(const Placement& place, Access kind, Frame caller) {
    const Buffer* buffer = arena.owner(place.start);
    if (buffer == nullptr || buffer->freed) return true;
    const char* fault = fault_of(place, *buffer, kind);
    if (running->lane() == 0 && (fault != nullptr || wraps_around(place, *buffer))) {
        report(fault != nullptr ? fault : "wrapping-tile", site_of(caller), [&](Record& record) {
            describe_here(record);
            describe_access(record, buffer, {place.start, place.element_bytes()}, kind);
            record.list("tile",
                        {place.lines(), place.line_length(), place.stride, place.by_columns});
        });
    }
    return fault == nullptr;
}

// Checks and counts this lane's accesses, in the pieces in which a GPU makes them.
void check_accesses(const Placement& place, Access kind, Frame caller) {
    const Fragment& tile = place.tile;
    const unsigned lane = running->lane();
    const std::size_t size = place.element_bytes();
    if (size == 2 && tile.operand != Operand::accumulator) {
        // Whatever the layout, these come in 8 lines of 16 bytes at a time, and are turned
        // afterwards.
        for (int line = 0; line < place.lines(); line += 8) {
            for (unsigned first = 0; first < place.line_length(); first += 8) {
                check_any_access({place.at(line + lane / 4, first + lane % 4 * 2), 4}, kind, 4,
                                 caller);
            }
        }
        return;
    }
    for (int i = 0, run = 0; i < tile.count; i += run) {
        const std::uintptr_t first = place.at(cell_of(tile, lane, i));
        for (run = 1;
             i + run < tile.count && place.at(cell_of(tile, lane, i + run)) == first + run * size;)
            ++run;
        check_any_access({first, run * size}, kind, run * size, caller);
    }
}

void transfer_tile(const Placement& place, Access kind, Frame caller) {
    meet({&place, nullptr}, caller);
    const Fragment& tile = place.tile;
    const std::size_t size = place.element_bytes();
    auto* elements = static_cast<char*>(tile.elements);
    if (!check_placement(place, kind, caller)) {
        if (!is_write(kind)) std::memset(elements, fresh_byte, tile.count * size);
        return;
    }
    running->tile_element_bytes = size;
    check_accesses(place, kind, caller);
    running->tile_element_bytes = 0;
    for (int i = 0; i < tile.count; ++i) {
        auto* memory = reinterpret_cast<char*>(place.at(cell_of(tile, running->lane(), i)));
        char* own = elements + i * size;
        std::memcpy(is_write(kind) ? memory : own, is_write(kind) ? own : memory, size);
    }
}

}  // namespace

// Braces fill a fragment in the user's own code. Without them its constructor, a library's, calls
// this.
FillMark::FillMark(void* elements, std::size_t bytes) : filled(is_users_own(WARPBOOK_CALLER)) {
    if (!filled) std::memset(elements, fresh_byte, bytes);
}

void load_tile(const Fragment& tile, const void* memory, unsigned stride, bool by_columns) {
    transfer_tile({tile, bytes_at(memory, 0).begin, stride, by_columns}, Access::read,
                  WARPBOOK_CALLER);
    *tile.filled = true;
}

void store_tile(const Fragment& tile, void* memory, unsigned stride, bool by_columns) {
    const Frame caller = WARPBOOK_CALLER;
    check_filled(tile, caller);
    transfer_tile({tile, bytes_at(memory, 0).begin, stride, by_columns}, Access::write, caller);
}

void multiply_tiles(const Fragment& d, const Fragment& a, const Fragment& b, const Fragment& c,
                    bool saturates) {
    const Frame caller = WARPBOOK_CALLER;
    for (const Fragment* tile : {&a, &b, &c}) check_filled(*tile, caller);
    const Product product{d, a, b, c, saturates};
    meet({nullptr, &product}, caller);
}

bool complete_matrix_call(unsigned warp, unsigned lanes) {
    const Thread& first = block.thread(warp, __builtin_ctz(lanes));
    const auto refuse = [&](const char* cause, unsigned lane) {
        report(cause, first.wait.site, [&](Record& record) {
            describe_thread(record.number("lane", lane), "at", first, first.wait.site);
            const Thread& other = block.thread(warp, lane);
            if (&other < block.end())
                describe_thread(record, "other", other, other.has_exited() ? 0 : other.wait.site);
        });
        return false;
    };

    std::array<const Product*, limits::warp_size> products{};
    for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
        const Thread& thread = block.thread(warp, lane);
        if ((lanes >> lane & 1) == 0 || thread.wait.call_path != first.wait.call_path)
            return refuse("warp-not-whole", lane);
        if (!same_place(call_of(first).placement, call_of(thread).placement))
            return refuse("lanes-disagree", lane);
        products[lane] = call_of(thread).product;
    }
    if (products[0] == nullptr) return true;
    multiply(products);
    if (settings.profile)
        count_matrix_call(first.wait.site, instructions_for(products[0]->a.number));
    return true;
}

}  // namespace warpbook::detail
