#include "machine/tensor_core.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>

namespace warpbook::detail {
namespace {

template <class T>
T& element(const Fragment& tile, int i) {
    return static_cast<T*>(tile.elements)[i];
}

// Double holds every one of these exactly.
double value_of(const Fragment& tile, int i) {
    switch (tile.number) {
    case Number::fp16:
        return widen(Format::fp16, element<std::uint16_t>(tile, i));
    case Number::bf16:
        return widen(Format::bf16, element<std::uint16_t>(tile, i));
    case Number::tf32:  // the core ignores the last 13 bits: it does not round them
        return __builtin_bit_cast(float, element<std::uint32_t>(tile, i) & 0xffffe000);
    case Number::fp32:
        return element<float>(tile, i);
    case Number::fp64:
        return element<double>(tile, i);
    case Number::int8:
        return element<std::int8_t>(tile, i);
    case Number::uint8:
        return element<std::uint8_t>(tile, i);
    default:
        return element<std::int32_t>(tile, i);
    }
}

void set_sum(const Fragment& tile, int i, double sum, bool saturates) {
    if (tile.number == Number::fp16) {
        element<std::uint16_t>(tile, i) = narrow(Format::fp16, sum, Rounding::rn);
    } else if (tile.number == Number::fp32) {
        element<float>(tile, i) =
            std::isnan(sum) ? __builtin_bit_cast(float, 0x7fffffff) : static_cast<float>(sum);
    } else if (tile.number == Number::fp64) {
        element<double>(tile, i) = sum;
    } else {
        if (saturates) sum = std::clamp<double>(sum, INT_MIN, INT_MAX);
        element<std::uint32_t>(tile, i) = static_cast<std::int64_t>(sum);
    }
}

struct Term {
    double value;
    int exponent;  // as the format stores it, so never below its least
};

constexpr int no_exponent = -10'000;

Term term_of(double value, Number number) {
    if (value == 0 || !std::isfinite(value)) return {value, no_exponent};
    return {value, std::max(std::ilogb(value), number == Number::fp16 ? -14 : -126)};
}

// A's rows and B's columns, each at [line * depth + k].
using Operands = std::array<Term, std::size_t{32} * 16>;

double float_towards_zero(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    const int last_place = std::max(std::ilogb(x), -126) - 23;
    return static_cast<float>(std::ldexp(std::trunc(std::ldexp(x, -last_place)), last_place));
}

// The products are exact. They and the sum so far are lined up under the largest exponent among
// them, and cut off 25 bits below it. What is left adds up exactly, so its order does not matter.
double aligned_sum(Term sum, const Term* a, const Term* b, int count) {
    int top = std::max(sum.exponent, -133);
    for (int k = 0; k < count; ++k) top = std::max(top, a[k].exponent + b[k].exponent);
    const double scale = std::ldexp(1, 25 - top);
    double units = 0 + std::trunc(sum.value * scale);
    for (int k = 0; k < count; ++k) units += std::trunc(a[k].value * b[k].value * scale);
    return units / scale;
}

double dot(const Product& product, double sum, const Term* a, const Term* b) {
    const int depth = product.a.columns;
    if (product.d.number == Number::int32 || product.d.number == Number::fp64) {
        for (int k = 0; k < depth; ++k) sum = std::fma(a[k].value, b[k].value, sum);
        return sum;
    }
    // Where c and d differ, the instruction is the one for floats.
    const bool in_half = product.c.number == Number::fp16 && product.d.number == Number::fp16;
    if (in_half) {
        sum = aligned_sum(term_of(sum, Number::fp16), a, b, depth);
        return std::fabs(sum) <= 0x1p-25 ? 0 : sum;  // an underflow loses its sign
    }
    const int in_wmma = product.a.number == Number::tf32 ? 4 : 16;
    const int at_once = product.depth_at_once != 0 ? product.depth_at_once : in_wmma;
    for (int k = 0; k < depth; k += at_once) {
        sum = float_towards_zero(aligned_sum(term_of(sum, Number::fp32), a + k, b + k, at_once));
    }
    return sum;
}

}  // namespace

std::size_t size_of(Number number) {
    constexpr std::array<std::size_t, 8> sizes{2, 2, 4, 4, 8, 1, 1, 4};
    return sizes[static_cast<std::size_t>(number)];
}

// A tile is made of blocks of 8 lines. Four neighbouring lanes share a line, with a run of elements
// each. A line is a row, but for B, and for a wide accumulator, a column.
Cell cell_of(const Fragment& tile, unsigned lane, int element) {
    const bool is_sum = tile.operand == Operand::accumulator;
    const bool by_columns = tile.operand == Operand::b || (is_sum && tile.columns == 32);
    const int lines = by_columns ? tile.columns : tile.rows,
              length = by_columns ? tile.rows : tile.columns;
    const int run = is_sum ? 2 : std::max<int>(1, 4 / size_of(tile.number));
    const int blocks_down = lines / 8, blocks_along = length / (4 * run);

    // One instruction's blocks come together: two of them down, or for a 16-wide B one.
    const int together = tile.operand == Operand::b && lines == 16 ? 1 : std::min(2, blocks_down);
    const int block = element % distinct_elements(tile) / run;
    const int down = block % together + block / (together * blocks_along) * together;
    const int line = 8 * down + static_cast<int>(lane / 4);
    const int place =
        (4 * (block / together % blocks_along) + static_cast<int>(lane % 4)) * run + element % run;
    return by_columns ? Cell{place, line} : Cell{line, place};
}

int instructions_for(Number operands) {
    return operands == Number::fp64 ? 1 : operands == Number::tf32 ? 4 : 2;
}

void multiply(const std::array<const Product*, 32>& lanes) {
    const std::size_t depth = lanes[0]->a.columns;
    Operands a, b;
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
        const Product& mine = *lanes[lane];
        for (int i = 0; i < distinct_elements(mine.a); ++i) {
            const Cell cell = cell_of(mine.a, lane, i);
            a[cell.row * depth + cell.column] = term_of(value_of(mine.a, i), mine.a.number);
        }
        for (int i = 0; i < distinct_elements(mine.b); ++i) {
            const Cell cell = cell_of(mine.b, lane, i);
            b[cell.column * depth + cell.row] = term_of(value_of(mine.b, i), mine.b.number);
        }
    }
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
        const Product& mine = *lanes[lane];
        for (int i = 0; i < mine.d.count; ++i) {
            const Cell cell = cell_of(mine.d, lane, i);
            const double sum =
                dot(mine, value_of(mine.c, i), &a[cell.row * depth], &b[cell.column * depth]);
            set_sum(mine.d, i, sum, mine.saturates);
        }
        *mine.d.filled = true;
    }
}

}  // namespace warpbook::detail
