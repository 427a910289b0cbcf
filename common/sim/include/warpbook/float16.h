// The 16-bit floats and their pairs. FP16 and BF16 are one template, and differ only in where the
// exponent ends. Arithmetic is done in double and rounded once, which gives what a GPU does.
#pragma once

#include <type_traits>

#include "../cuda_runtime.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {

template <Format format>
struct RawFloat16 {
    unsigned short x;
};

template <Format format>
struct RawFloat16Pair {
    unsigned short x, y;
};

#define WARPBOOK_OPERATOR(Self, sign, value)                    \
    friend Self operator sign(Self a, Self b) { return value; } \
    friend Self& operator sign## = (Self & a, Self b) { return a = a sign b; }

#define WARPBOOK_STEP(Self, sign, one)                                   \
    friend Self& operator sign##sign(Self& a) { return a sign## = one; } \
    friend Self operator sign##sign(Self& a, int) {                      \
        const Self before = a;                                           \
        a = before sign one;                                             \
        return before;                                                   \
    }

#define WARPBOOK_COMPARISON(Self, sign, value) \
    friend bool operator sign(Self a, Self b) { return value; }

#define WARPBOOK_OPERATORS(Self, apply, compare, one) \
    WARPBOOK_OPERATOR(Self, +, apply(+))              \
    WARPBOOK_OPERATOR(Self, -, apply(-))              \
    WARPBOOK_OPERATOR(Self, *, apply(*))              \
    WARPBOOK_OPERATOR(Self, /, apply(/))              \
    WARPBOOK_STEP(Self, +, one)                       \
    WARPBOOK_STEP(Self, -, one)                       \
    WARPBOOK_COMPARISON(Self, ==, compare(==))        \
    WARPBOOK_COMPARISON(Self, !=, compare(!=))        \
    WARPBOOK_COMPARISON(Self, <, compare(<))          \
    WARPBOOK_COMPARISON(Self, <=, compare(<=))        \
    WARPBOOK_COMPARISON(Self, >, compare(>))          \
    WARPBOOK_COMPARISON(Self, >=, compare(>=))        \
    friend Self operator+(Self a) { return a; }

template <Format format>
struct Float16 {
    using Raw = RawFloat16<format>;

    Float16() = default;
    constexpr Float16(Raw raw) : bits(raw.x) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    Float16(T value, Rounding rounding = Rounding::rn) {
        if constexpr (std::is_integral_v<T>) {
            bits = narrow(format, sticky_double(value), rounding);
        } else {
            bits = narrow(format, value, rounding);
        }
    }
    template <Format other, class = std::enable_if_t<other != format>>
    explicit Float16(Float16<other> value) : Float16(static_cast<float>(value)) {}

    // Spelt out, since GCC reports no access for a plain struct that is passed or returned.
    constexpr Float16(const Float16& from) : bits(from.bits) {}
    template <class = void>
    Float16(const volatile Float16& from) : bits(from.bits) {}
    Float16& operator=(const Float16& from) {  // NOLINT(bugprone-unhandled-self-assignment)
        bits = from.bits;
        return *this;
    }
    template <class = void>
    void operator=(const Float16& from) volatile {
        bits = from.bits;
    }

    operator float() const { return widen(format, bits); }
    operator Raw() const { return {bits}; }
    operator Raw() const volatile { return {bits}; }
    template <class T, class = std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>>>
    explicit operator T() const {
        return saturate<T>(::trunc(widen(format, bits)));
    }

#define WARPBOOK_ON_VALUES(sign) \
    double{a} sign double { b }
    WARPBOOK_OPERATORS(Float16, WARPBOOK_ON_VALUES, WARPBOOK_ON_VALUES, Float16(1))
    friend Float16 operator-(Float16 a) { return -float{a}; }

    unsigned short bits;
};

// NVIDIA's types convert to every number, so it is ambiguous which `sum += h` means.
#define WARPBOOK_INTO_NUMBER(sign)                                                            \
    template <class T, Format format, class = std::enable_if_t<std::is_arithmetic_v<T>>>      \
    WARPBOOK_NVCC_REFUSES(#sign " of a 16-bit float to a number: convert it, as in float(h)") \
    WARPBOOK_INLINE T& operator sign(T& a, Float16<format> b) {                               \
        return a sign static_cast<float>(b);                                                  \
    }
WARPBOOK_INTO_NUMBER(+=)
WARPBOOK_INTO_NUMBER(-=)
WARPBOOK_INTO_NUMBER(*=)
WARPBOOK_INTO_NUMBER(/=)

template <Format format>
struct alignas(4) Float16Pair {
    using One = Float16<format>;
    using Raw = RawFloat16Pair<format>;

    constexpr Float16Pair(const One& x, const One& y) : x(x), y(y) {}
    constexpr Float16Pair(Raw raw) : x(RawFloat16<format>{raw.x}), y(RawFloat16<format>{raw.y}) {}
    WARPBOOK_REPORT_COPIES(Float16Pair)

    operator Raw() const { return {x.bits, y.bits}; }

#define WARPBOOK_ON_EACH(sign) Float16Pair(a.x sign b.x, a.y sign b.y)
#define WARPBOOK_ON_BOTH(sign) a.x sign b.x&& a.y sign b.y
    WARPBOOK_OPERATORS(Float16Pair, WARPBOOK_ON_EACH, WARPBOOK_ON_BOTH, Float16Pair(1, 1))
    friend Float16Pair operator-(Float16Pair a) { return {-a.x, -a.y}; }

    One x, y;
};

inline float from_0_to_1(float x) { return x > 0 ? ::fminf(x, 1) : 0; }

// Prefers a number to a NaN, and -0 to 0.
inline float lesser(float a, float b) {
    return a < b || b != b || (a == b && std::signbit(a)) ? a : b;
}

// Either type as an integer, for what moves it whole.
template <class T>
using BitsOf16 = std::conditional_t<sizeof(T) == 2, unsigned short, unsigned>;

template <class T>
BitsOf16<T> to_bits(const T& value) {
    return __builtin_bit_cast(BitsOf16<T>, static_cast<typename T::Raw>(value));
}

template <class T>
T from_bits(BitsOf16<T> bits) {
    return __builtin_bit_cast(typename T::Raw, bits);
}

template <class T>
T atomic_add16(T* address, const T& value) {
    const auto add = [&](BitsOf16<T> old) { return to_bits(from_bits<T>(old) + value); };
    return from_bits<T>(atomic(reinterpret_cast<BitsOf16<T>*>(address), add));
}

}  // namespace warpbook::detail
#pragma GCC visibility pop
