// What an H100's tensor core does: which lane holds which element, and how products are summed.
// CUDA promises neither. Both were checked on that card, bit for bit.
#pragma once

#include <array>

#include "machine/cuda_types.h"

namespace warpbook::detail {

struct Cell {
    int row, column;
};

std::size_t size_of(Number number);

// A fragment's elements, without its repeats.
inline int distinct_elements(const Fragment& tile) { return tile.rows * tile.columns / 32; }

Cell cell_of(const Fragment& tile, unsigned lane, int element);

// The instructions that one mma_sync becomes.
int instructions_for(Number operands);

struct Product {
    const Fragment &d, &a, &b, &c;
    bool saturates;
    int depth_at_once = 0;  // how many products are summed before a rounding, if not as in WMMA
};

// Reads every lane's a, b and c, and then writes every lane's d.
void multiply(const std::array<const Product*, 32>& lanes);

}  // namespace warpbook::detail
