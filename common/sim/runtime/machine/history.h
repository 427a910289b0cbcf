// A buffer's shadow cells: who last wrote each part of it, and two of those who have read it since.
#pragma once

#include <cstddef>

#include "hook.h"
#include "machine/stamp.h"
#include "machine/zeroed_array.h"

namespace warpbook::detail {

inline std::uint64_t threads_in_launch = 0;

// A cell is as wide as the narrowest access so far, so neighbouring bytes are told apart and wide
// elements stay cheap. Each plane appears when first needed: an input buffer has no `writes`.
class History {
  public:
    using Plane = ZeroedArray<Stamp>;
    static constexpr std::size_t widest_cell = 16, row_cells = limits::warp_size;

    explicit History(std::size_t bytes = 0) : bytes_(bytes) {}

    // Narrows the cells until these bytes are a whole number of them.
    void fit(std::size_t offset, std::size_t size) {
        if (((offset | size) & ((std::size_t{1} << shift_) - 1)) != 0) {
            narrow(__builtin_ctzll(offset | size));
        }
    }

    // An input is often read only by whole warps, a cell to a lane, and each row of cells once. One
    // stamp then stands for the row. That of lane 0 goes here, or null if the cells need their own.
    Stamp* row_read_at(std::size_t cell) {
        if (first_reads || cell % row_cells != 0) return nullptr;
        if (!row_reads_) row_reads_ = make_zeroed<Stamp>((bytes_ >> shift_) / row_cells + 1);
        return &row_reads_[cell / row_cells];
    }

    // This must come before any use of `first_reads`.
    void spread_rows() {
        if (row_reads_) spread();
    }

    std::size_t cell_of(std::size_t offset) const { return offset >> shift_; }
    std::size_t offset_of(std::size_t cell) const { return cell << shift_; }

    static Stamp get(const Plane& plane, std::size_t cell) { return plane ? plane[cell] : Stamp(); }

    void set(Plane& plane, std::size_t cell, Stamp stamp) const { made(plane)[cell] = stamp; }

    Plane& made(Plane& plane) const {
        if (!plane) create(plane);
        return plane;
    }

    Plane writes, first_reads, last_reads;
    Plane latest_atomics;
    Plane other_atomics;  // by a block other than the one in `writes`, where blocks interleave
    Plane block_atomics;  // the last one that was atomic only within its block

  private:
    Plane new_plane(unsigned shift) const {
        const std::size_t cells = bytes_ >> shift;
        return make_zeroed<Stamp>(cells + 1, cells <= threads_in_launch);
    }

    WARPBOOK_RARE void create(Plane& plane) const { plane = new_plane(shift_); }

    WARPBOOK_RARE void spread() {
        const Plane rows = std::move(row_reads_);
        for (std::size_t row = 0; row < (bytes_ >> shift_) / row_cells; ++row) {
            for (unsigned lane = 0; lane < row_cells && !rows[row].empty(); ++lane) {
                set(first_reads, row * row_cells + lane, rows[row].by(lane));
            }
        }
    }

    WARPBOOK_RARE void narrow(unsigned shift) {
        spread_rows();
        for (Plane* plane : {&writes, &first_reads, &last_reads, &latest_atomics, &other_atomics,
                             &block_atomics}) {
            if (!*plane) continue;
            Plane narrower = new_plane(shift);
            for (std::size_t cell = 0; cell <= bytes_ >> shift; ++cell) {
                const Stamp stamp = (*plane)[cell >> (shift_ - shift)];
                if (!stamp.empty()) narrower[cell] = stamp;
            }
            *plane = std::move(narrower);
        }
        shift_ = shift;
    }

    Plane row_reads_;
    std::size_t bytes_;
    unsigned shift_ = __builtin_ctz(widest_cell);
};

}  // namespace warpbook::detail
