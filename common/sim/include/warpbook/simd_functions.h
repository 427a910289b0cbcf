// Intrinsics that treat a word as two 16-bit or four 8-bit numbers, and the three-way min and max.
#pragma once

#include "../math_functions.h"
#include "../vector_types.h"

namespace warpbook::detail {

template <class Lane>
long long lane_of(unsigned word, int lane) {
    return static_cast<Lane>(word >> 8 * sizeof(Lane) * lane);
}

// Each lane is computed in 64 bits, where nothing overflows, and then cut to its width.
template <class Lane, class Compute>
unsigned in_each_lane(Compute compute, unsigned a, unsigned b = 0, unsigned c = 0) {
    constexpr int bits = 8 * sizeof(Lane);
    unsigned packed = 0;
    for (int i = 0; i < 32 / bits; ++i) {
        const auto value = compute(lane_of<Lane>(a, i), lane_of<Lane>(b, i), lane_of<Lane>(c, i));
        packed |= static_cast<unsigned>(std::make_unsigned_t<Lane>(value)) << bits * i;
    }
    return packed;
}

template <class Lane>
long long clamped(long long value) {
    constexpr long long highest = std::make_unsigned_t<Lane>(-1) >> std::is_signed_v<Lane>;
    return ::min(::max(value, std::is_signed_v<Lane> ? -highest - 1 : 0), highest);
}

template <class Lane>
unsigned sum_of_differences(unsigned a, unsigned b) {
    unsigned sum = 0;
    for (int i = 0; i < 4 / int{sizeof(Lane)}; ++i) {
        sum += ::llabs(lane_of<Lane>(a, i) - lane_of<Lane>(b, i));
    }
    return sum;
}

// The lanes of `a` times as many bytes of `b`, from byte `first` on.
template <class Lane, class Byte>
unsigned dot_product(unsigned a, unsigned b, int first, unsigned sum) {
    for (int i = 0; i < 4 / int{sizeof(Lane)}; ++i) {
        sum += lane_of<Lane>(a, i) * lane_of<Byte>(b, first + i);
    }
    return sum;
}

template <class Vector>
unsigned as_word(const Vector& lanes) {
    if constexpr (sizeof lanes.x == 2) {
        return (lanes.x & 0xffffU) | (lanes.y & 0xffffU) << 16;
    } else {
        return (lanes.x & 0xffU) | (lanes.y & 0xffU) << 8 | (lanes.z & 0xffU) << 16 |
               (lanes.w & 0xffU) << 24;
    }
}

}  // namespace warpbook::detail

// In `value`, x, y and z are one lane of each argument.
#define WARPBOOK_LANES(Word, name, Lane, value, words)                                    \
    template <class = void>                                                               \
    Word name(WARPBOOK_WORDS_##words(Word)) {                                             \
        using L = Lane;                                                                   \
        return warpbook::detail::in_each_lane<L>(                                         \
            [](long long x, [[maybe_unused]] long long y, [[maybe_unused]] long long z) { \
                return value;                                                             \
            },                                                                            \
            WARPBOOK_WORDS_##words());                                                    \
    }
#define WARPBOOK_WORDS_1(Word) Word a
#define WARPBOOK_WORDS_2(Word) Word a, Word b
#define WARPBOOK_WORDS_3(Word) Word a, Word b, Word c

#define WARPBOOK_SIGNED(name, value, words)                \
    WARPBOOK_LANES(unsigned, name##2, short, value, words) \
    WARPBOOK_LANES(unsigned, name##4, signed char, value, words)
#define WARPBOOK_UNSIGNED(name, value)                          \
    WARPBOOK_LANES(unsigned, name##2, unsigned short, value, 2) \
    WARPBOOK_LANES(unsigned, name##4, unsigned char, value, 2)
#define WARPBOOK_EITHER_SIGN(name, value) \
    WARPBOOK_SIGNED(name##s, value, 2) WARPBOOK_UNSIGNED(name##u, value)
#define WARPBOOK_ORDER(name, sign)                     \
    WARPBOOK_EITHER_SIGN(__vcmp##name, -int{x sign y}) \
    WARPBOOK_EITHER_SIGN(__vset##name, int{x sign y})

WARPBOOK_SIGNED(__vabs, ::llabs(x), 1)
WARPBOOK_SIGNED(__vabsss, warpbook::detail::clamped<L>(::llabs(x)), 1)
WARPBOOK_SIGNED(__vneg, -x, 1)
WARPBOOK_SIGNED(__vnegss, warpbook::detail::clamped<L>(-x), 1)
WARPBOOK_SIGNED(__vaddss, warpbook::detail::clamped<L>(x + y), 2)
WARPBOOK_SIGNED(__vsubss, warpbook::detail::clamped<L>(x - y), 2)
WARPBOOK_SIGNED(__vavgs, (x + y + (x + y >= 0)) >> 1, 2)  // halves round away from zero
WARPBOOK_UNSIGNED(__vadd, x + y)
WARPBOOK_UNSIGNED(__vsub, x - y)
WARPBOOK_UNSIGNED(__vaddus, warpbook::detail::clamped<L>(x + y))
WARPBOOK_UNSIGNED(__vsubus, warpbook::detail::clamped<L>(x - y))
WARPBOOK_UNSIGNED(__vavgu, (x + y + 1) / 2)
WARPBOOK_UNSIGNED(__vhaddu, (x + y) / 2)
WARPBOOK_UNSIGNED(__vcmpeq, -int{x == y})
WARPBOOK_UNSIGNED(__vcmpne, -int{x != y})
WARPBOOK_UNSIGNED(__vseteq, int{x == y})
WARPBOOK_UNSIGNED(__vsetne, int{x != y})
WARPBOOK_EITHER_SIGN(__vabsdiff, ::llabs(x - y))
WARPBOOK_EITHER_SIGN(__vmax, x > y ? x : y)
WARPBOOK_EITHER_SIGN(__vmin, x < y ? x : y)
WARPBOOK_ORDER(lt, <)
WARPBOOK_ORDER(le, <=)
WARPBOOK_ORDER(gt, >)
WARPBOOK_ORDER(ge, >=)

#define WARPBOOK_SAD(name, Lane)                            \
    WARPBOOK_MATH(unsigned, name, (unsigned a, unsigned b), \
                  warpbook::detail::sum_of_differences<Lane>(a, b))
WARPBOOK_SAD(__vsads2, short)
WARPBOOK_SAD(__vsads4, signed char)
WARPBOOK_SAD(__vsadu2, unsigned short)
WARPBOOK_SAD(__vsadu4, unsigned char)

#define WARPBOOK_DOT(name, Word, Lane, Byte, A, B, first)                        \
    WARPBOOK_MATH(Word, name, (Word a, Word b, Word sum),                        \
                  (warpbook::detail::dot_product<Lane, Byte>(a, b, first, sum))) \
    WARPBOOK_MATH(Word, name, (A a, B b, Word sum),                              \
                  (warpbook::detail::dot_product<Lane, Byte>(                    \
                      warpbook::detail::as_word(a), warpbook::detail::as_word(b), first, sum)))
WARPBOOK_DOT(__dp4a, int, signed char, signed char, char4, char4, 0)
WARPBOOK_DOT(__dp4a, unsigned, unsigned char, unsigned char, uchar4, uchar4, 0)
WARPBOOK_DOT(__dp2a_lo, int, short, signed char, short2, char4, 0)
WARPBOOK_DOT(__dp2a_lo, unsigned, unsigned short, unsigned char, ushort2, uchar4, 0)
WARPBOOK_DOT(__dp2a_hi, int, short, signed char, short2, char4, 2)
WARPBOOK_DOT(__dp2a_hi, unsigned, unsigned short, unsigned char, ushort2, uchar4, 2)

// The steps of dynamic programming. A sum wraps before it is compared, and _relu makes 0 the least.
#define WARPBOOK_STEPS(pick, Word, type, Lane)                               \
    WARPBOOK_LANES(Word, __vi##pick##3_##type, Lane, pick(pick(x, y), z), 3) \
    WARPBOOK_LANES(Word, __viadd##pick##_##type, Lane, pick(0LL + L(x + y), z), 3)
#define WARPBOOK_RELU_STEPS(pick, Word, type, Lane)                                           \
    WARPBOOK_LANES(Word, __vi##pick##_##type##_relu, Lane, max(pick(x, y), 0LL), 2)           \
    WARPBOOK_LANES(Word, __vi##pick##3_##type##_relu, Lane, max(pick(pick(x, y), z), 0LL), 3) \
    WARPBOOK_LANES(Word, __viadd##pick##_##type##_relu, Lane, max(pick(0LL + L(x + y), z), 0LL), 3)
// These also say whether the first argument was the one picked.
#define WARPBOOK_PICK(pick, Word, type)                                      \
    WARPBOOK_MATH(Word, __vib##pick##_##type, (Word a, Word b, bool* first), \
                  (*first = pick(a, b) == a, pick(a, b)))
#define WARPBOOK_PICK_TWO(pick, sign)                                                    \
    template <class = void>                                                              \
    unsigned __vib##pick##_##sign##16x2(unsigned a, unsigned b, bool* high, bool* low) { \
        const unsigned picked = __v##pick##sign##2(a, b);                                \
        *high = picked >> 16 == a >> 16;                                                 \
        *low = (picked & 0xffff) == (a & 0xffff);                                        \
        return picked;                                                                   \
    }
#define WARPBOOK_ALL_STEPS(pick)                          \
    WARPBOOK_STEPS(pick, int, s32, int)                   \
    WARPBOOK_STEPS(pick, unsigned, u32, unsigned)         \
    WARPBOOK_STEPS(pick, unsigned, s16x2, short)          \
    WARPBOOK_STEPS(pick, unsigned, u16x2, unsigned short) \
    WARPBOOK_RELU_STEPS(pick, int, s32, int)              \
    WARPBOOK_RELU_STEPS(pick, unsigned, s16x2, short)     \
    WARPBOOK_PICK(pick, int, s32)                         \
    WARPBOOK_PICK(pick, unsigned, u32)                    \
    WARPBOOK_PICK_TWO(pick, s)                            \
    WARPBOOK_PICK_TWO(pick, u)
WARPBOOK_ALL_STEPS(min)
WARPBOOK_ALL_STEPS(max)
