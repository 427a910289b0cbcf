// Where a WMMA tile lies in memory, and the pieces in which a lane moves its share.
#pragma once

#include "machine/range.h"
#include "machine/tensor_core.h"

namespace warpbook::detail {

// A tile is made of lines: rows, or in a column-major one, columns.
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

// Visits the bytes of each access that a GPU would make for `lane`.
template <class Visit>
void for_each_piece(const Placement& place, unsigned lane, const Visit& visit) {
    const Fragment& tile = place.tile;
    const std::size_t size = place.element_bytes();
    if (size == 2 && tile.operand != Operand::accumulator) {
        // Whatever the layout, these come as 8 lines of 16 bytes, and are turned afterwards.
        for (int line = 0; line < place.lines(); line += 8) {
            for (unsigned first = 0; first < place.line_length(); first += 8) {
                visit(Range{place.at(line + lane / 4, first + lane % 4 * 2), 4});
            }
        }
        return;
    }
    for (int i = 0, run = 0; i < tile.count; i += run) {
        const std::uintptr_t first = place.at(cell_of(tile, lane, i));
        for (run = 1; i + run < tile.count &&
                      place.at(cell_of(tile, lane, i + run)) == first + run * size;) {
            ++run;
        }
        visit(Range{first, run * size});
    }
}

}  // namespace warpbook::detail
