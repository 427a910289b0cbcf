// A 32-bit word for each lane of a warp. Registers, constants and local memory are all made of
// these. A 64-bit value takes two, the low words first. The loops here compile to vector
// instructions.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "machine/lanes.h"

namespace warpbook::detail::ptx {

using Word = std::uint32_t;
using Wide = std::uint64_t;

constexpr unsigned warp_size = limits::warp_size, all_lanes = ~0U;

struct alignas(64) Lanes : std::array<Word, warp_size> {};

template <class Value>
constexpr Lanes lanes_of(const Value& value_of_lane) {
    Lanes lanes;
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes[lane] = value_of_lane(lane);
    return lanes;
}

constexpr Lanes in_every_lane(Word word) {
    return lanes_of([word](unsigned) { return word; });
}

inline constexpr Lanes lane_bits = lanes_of([](unsigned lane) { return 1U << lane; });

template <class Test>
unsigned lanes_where(const Test& test) {
    unsigned chosen = 0;
#pragma GCC unroll 1  // or GCC unrolls it before it can vectorise it
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        chosen |= lane_bits[lane] & -static_cast<Word>(test(lane));
    }
    return chosen;
}

inline unsigned lanes_set(const Lanes& predicate) {
    return lanes_where([&](unsigned lane) { return predicate[lane] != 0; });
}

inline unsigned first_of(unsigned lanes) { return std::countr_zero(lanes); }
inline unsigned last_of(unsigned lanes) { return warp_size - 1 - std::countl_zero(lanes); }
inline bool has_lane(unsigned lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }

__attribute__((noinline)) inline void blend(Lanes& __restrict to, const Lanes& __restrict from,
                                            unsigned lanes) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        const Word kept = -Word{(lane_bits[lane] & lanes) == 0};
        to[lane] = (to[lane] & kept) | (from[lane] & ~kept);
    }
}

// A compiler may copy a struct 16 bytes at a time, and a wider load of those then has to wait.
inline void copy_all_lanes(void* to, const void* from) {
    using Vector [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < sizeof(Lanes) / sizeof(Vector); ++i) {
        static_cast<Vector*>(to)[i] = static_cast<const Vector*>(from)[i];
    }
}

inline void assign(Lanes& to, const Lanes& from, unsigned lanes) {
    if (lanes == all_lanes) {
        copy_all_lanes(&to, &from);
    } else if (&to != &from) {
        blend(to, from, lanes);
    }
}

constexpr unsigned words_for(std::size_t bytes) { return (bytes + 3) / 4; }

// A 64-bit result that was computed as two words, which suits vector instructions better.
struct WordPair {
    Word low, high;
};

template <class T>
T read(const Lanes* words, unsigned lane) {
    if constexpr (sizeof(T) == 8) {
        return std::bit_cast<T>(Wide{words[1][lane]} << 32 | words[0][lane]);
    } else if constexpr (sizeof(T) == 4) {
        return std::bit_cast<T>(words[0][lane]);
    } else {
        return static_cast<T>(words[0][lane]);
    }
}

template <class T>
void write(Lanes* words, unsigned lane, T value) {
    if constexpr (std::is_same_v<T, WordPair>) {
        words[0][lane] = value.low;
        words[1][lane] = value.high;
    } else if constexpr (sizeof(T) == 8) {
        words[0][lane] = static_cast<Word>(std::bit_cast<Wide>(value));
        words[1][lane] = static_cast<Word>(std::bit_cast<Wide>(value) >> 32);
    } else if constexpr (std::is_same_v<T, float>) {
        constexpr Word the_only_nan = 0x7fffffff;  // that a GPU's arithmetic gives
        words[0][lane] = std::isnan(value) ? the_only_nan : std::bit_cast<Word>(value);
    } else {
        words[0][lane] = static_cast<Word>(value);
    }
}

}  // namespace warpbook::detail::ptx
