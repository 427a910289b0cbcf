// The WMMA calls. Each is a meeting of the whole warp.
#include "machine/placement.h"
#include "source/access.h"
#include "source/waiting.h"

namespace warpbook::detail {
namespace {

void read_fragment(const Fragment& tile, Frame caller) {
    on_fragment_read(*kernel_strand().thread, tile, site_of(caller));
}

void transfer_tile(const Placement& place, Access kind, Frame caller) {
    meet_whole_warp(caller, &place, nullptr);
    const Thread& thread = *running->thread;
    const Fragment& tile = place.tile;
    const std::size_t size = place.element_bytes();
    auto* elements = static_cast<char*>(tile.elements);
    if (on_tile_access(thread, place, kind, site_of(caller)) == TileAccess::refused) {
        if (!is_write(kind)) std::memset(elements, fresh_byte, tile.count * size);
        return;
    }
    for_each_piece(place, thread.lane(), [&](Range piece) {
        if (!needs_no_check(piece.begin)) check_access(piece, kind, piece.size, caller, size);
    });
    for (int i = 0; i < tile.count; ++i) {
        auto* memory = reinterpret_cast<char*>(place.at(cell_of(tile, thread.lane(), i)));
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
    read_fragment(tile, caller);
    transfer_tile({tile, bytes_at(memory, 0).begin, stride, by_columns}, Access::write, caller);
}

void multiply_tiles(const Fragment& d, const Fragment& a, const Fragment& b, const Fragment& c,
                    bool saturates) {
    const Frame caller = WARPBOOK_CALLER;
    for (const Fragment* tile : {&a, &b, &c}) read_fragment(*tile, caller);
    const Product product{d, a, b, c, saturates};
    meet_whole_warp(caller, nullptr, &product);
}

}  // namespace warpbook::detail
