// The maths that CUDA adds to the C library's. The fast intrinsics are as exact here as their
// ordinary forms, so their last digits differ from a GPU's.
#pragma once

#include <fenv.h>
#include <math.h>

#include <type_traits>

#include "host_defines.h"

namespace warpbook::detail {

template <class A, class B>
constexpr bool is_mixed = std::is_floating_point_v<decltype(A() + B())> &&
                          (std::is_integral_v<A> || std::is_integral_v<B>);

// CUDA has no min or max for two integers of different widths.
template <class A, class B, class Sum = decltype(A() + B())>
using CommonNumber = std::enable_if_t<(std::is_floating_point_v<Sum> && !is_mixed<A, B>) ||
                                          (std::is_integral_v<Sum> && sizeof(+A()) == sizeof(+B())),
                                      Sum>;

template <class Compute>
auto rounded(int mode, Compute compute) {
    fesetround(mode);
    const auto result = compute();
    fesetround(FE_TONEAREST);
    return result;
}

// sin(pi x), exact at multiples of one half because x is reduced before pi comes in.
inline double sin_pi(double x) {
    const double turn = ::remainder(x, 2.0);
    return ::sin(M_PI * (::fabs(turn) > 0.5 ? ::copysign(1.0, turn) - turn : turn));
}
inline double cos_pi(double x) { return sin_pi(0.5 - ::fabs(::remainder(x, 2.0))); }

template <class T>
T length_of(int count, const T* values) {
    long double length = 0;
    for (int i = 0; i < count; ++i) length = ::hypotl(length, values[i]);
    return static_cast<T>(length);
}

#pragma GCC visibility push(default)
double inverse_erf(double y);
double inverse_erfc(double y);
double inverse_normal_cdf(double p);
double scaled_erfc(double x);
double bessel_i(int order, double x);
#pragma GCC visibility pop

}  // namespace warpbook::detail

// Everything below is a template, so that a program's or the C library's own version is preferred.

template <class A, class B, class Result = warpbook::detail::CommonNumber<A, B>>
WARPBOOK_INLINE Result min(A a, B b) {
    // Like fmin, it prefers a number to a NaN.
    return Result(b) < Result(a) || std::isnan(double(a)) ? b : a;
}
template <class A, class B, class Result = warpbook::detail::CommonNumber<A, B>>
WARPBOOK_INLINE Result max(A a, B b) {
    return Result(b) > Result(a) || std::isnan(double(a)) ? b : a;
}

#define WARPBOOK_MIXED(name)                                                                  \
    template <class A, class B, std::enable_if_t<warpbook::detail::is_mixed<A, B>, int> = 0>  \
    WARPBOOK_NVCC_REFUSES(#name " of a float and an integer: give both one type, as in 0.0f") \
    WARPBOOK_INLINE auto name(A a, B b) {                                                     \
        return name(decltype(a + b)(a), decltype(a + b)(b));                                  \
    }
WARPBOOK_MIXED(min)
WARPBOOK_MIXED(max)

#define WARPBOOK_MATH(Result, name, parameters, value) \
    template <class = void>                            \
    Result name parameters {                           \
        return value;                                  \
    }

WARPBOOK_MATH(unsigned, umin, (unsigned a, unsigned b), min(a, b))
WARPBOOK_MATH(unsigned, umax, (unsigned a, unsigned b), max(a, b))
WARPBOOK_MATH(long long, llmin, (long long a, long long b), min(a, b))
WARPBOOK_MATH(long long, llmax, (long long a, long long b), max(a, b))
WARPBOOK_MATH(unsigned long long, ullmin, (unsigned long long a, unsigned long long b), min(a, b))
WARPBOOK_MATH(unsigned long long, ullmax, (unsigned long long a, unsigned long long b), max(a, b))
WARPBOOK_MATH(double, fdivide, (double x, double y), x / y)

// As name(double), namef(float) and name(float). All compute in double.
#define WARPBOOK_OF_X(name, value)                                          \
    WARPBOOK_MATH(double, name, (double x), value)                          \
    WARPBOOK_MATH(float, name##f, (float x), name(double{x}))               \
    template <class T, std::enable_if_t<std::is_same_v<T, float>, int> = 0> \
    float name(T x) {                                                       \
        return name##f(x);                                                  \
    }
WARPBOOK_OF_X(rsqrt, 1 / ::sqrt(x))
WARPBOOK_OF_X(rcbrt, 1 / ::cbrt(x))
WARPBOOK_OF_X(sinpi, warpbook::detail::sin_pi(x))
WARPBOOK_OF_X(cospi, warpbook::detail::cos_pi(x))
WARPBOOK_OF_X(normcdf, 0.5 * ::erfc(-x * M_SQRT1_2))
WARPBOOK_OF_X(normcdfinv, warpbook::detail::inverse_normal_cdf(x))
WARPBOOK_OF_X(erfinv, warpbook::detail::inverse_erf(x))
WARPBOOK_OF_X(erfcinv, warpbook::detail::inverse_erfc(x))
WARPBOOK_OF_X(erfcx, warpbook::detail::scaled_erfc(x))
WARPBOOK_OF_X(cyl_bessel_i0, warpbook::detail::bessel_i(0, x))
WARPBOOK_OF_X(cyl_bessel_i1, warpbook::detail::bessel_i(1, x))

#define WARPBOOK_LENGTHS(T, f)                                                                \
    WARPBOOK_MATH(T, rhypot##f, (T x, T y), 1 / std::hypot(x, y))                             \
    WARPBOOK_MATH(T, norm3d##f, (T x, T y, T z), std::hypot(x, y, z))                         \
    WARPBOOK_MATH(T, rnorm3d##f, (T x, T y, T z), 1 / std::hypot(x, y, z))                    \
    WARPBOOK_MATH(T, norm4d##f, (T x, T y, T z, T w), std::hypot(std::hypot(x, y), z, w))     \
    WARPBOOK_MATH(T, rnorm4d##f, (T x, T y, T z, T w), 1 / norm4d##f(x, y, z, w))             \
    WARPBOOK_MATH(T, norm##f, (int count, const T* p), warpbook::detail::length_of(count, p)) \
    WARPBOOK_MATH(T, rnorm##f, (int count, const T* p), 1 / warpbook::detail::length_of(count, p))
WARPBOOK_LENGTHS(float, f)
WARPBOOK_LENGTHS(double, )

WARPBOOK_MATH(float, fdividef, (float x, float y), x / y)
WARPBOOK_MATH(float, __fdividef, (float x, float y), x / y)
WARPBOOK_MATH(float, __frsqrt_rn, (float x), rsqrtf(x))
WARPBOOK_MATH(float, __saturatef, (float x), ::fminf(::fmaxf(x, 0), 1))

template <class T>
WARPBOOK_INLINE void sincospi(decltype(+T()) x, T* sine, T* cosine) {
    *sine = warpbook::detail::sin_pi(x);
    *cosine = warpbook::detail::cos_pi(x);
}
#define sincospif sincospi<float>

// The C library declares these names but does not define them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf

// One operation, rounded once: to nearest, towards zero, down and up.
#define WARPBOOK_ROUNDED(Result, name, parameters, value)                  \
    WARPBOOK_MATH(Result, name##_rn, parameters, value)                    \
    WARPBOOK_DIRECTED(Result, name##_rz, parameters, value, FE_TOWARDZERO) \
    WARPBOOK_DIRECTED(Result, name##_rd, parameters, value, FE_DOWNWARD)   \
    WARPBOOK_DIRECTED(Result, name##_ru, parameters, value, FE_UPWARD)
#define WARPBOOK_DIRECTED(Result, name, parameters, value, mode) \
    WARPBOOK_MATH(Result, name, parameters,                      \
                  warpbook::detail::rounded(mode, [=]() -> Result { return value; }))

WARPBOOK_ROUNDED(float, __fadd, (float x, float y), (x + y))
WARPBOOK_ROUNDED(float, __fsub, (float x, float y), (x - y))
WARPBOOK_ROUNDED(float, __fmul, (float x, float y), (x * y))
WARPBOOK_ROUNDED(float, __fdiv, (float x, float y), (x / y))
WARPBOOK_ROUNDED(float, __frcp, (float x), (1 / x))
WARPBOOK_ROUNDED(float, __fsqrt, (float x), ::sqrtf(x))
WARPBOOK_ROUNDED(float, __fmaf, (float x, float y, float z), ::fmaf(x, y, z))
WARPBOOK_ROUNDED(float, __fmaf_ieee, (float x, float y, float z), ::fmaf(x, y, z))
WARPBOOK_ROUNDED(double, __dadd, (double x, double y), (x + y))
WARPBOOK_ROUNDED(double, __dsub, (double x, double y), (x - y))
WARPBOOK_ROUNDED(double, __dmul, (double x, double y), (x * y))
WARPBOOK_ROUNDED(double, __ddiv, (double x, double y), (x / y))
WARPBOOK_ROUNDED(double, __drcp, (double x), (1 / x))
WARPBOOK_ROUNDED(double, __dsqrt, (double x), ::sqrt(x))
WARPBOOK_ROUNDED(double, __fma, (double x, double y, double z), ::fma(x, y, z))
WARPBOOK_ROUNDED(float, __int2float, (int x), x)
WARPBOOK_ROUNDED(float, __uint2float, (unsigned x), x)
WARPBOOK_ROUNDED(float, __ll2float, (long long x), x)
WARPBOOK_ROUNDED(float, __ull2float, (unsigned long long x), x)
WARPBOOK_ROUNDED(float, __double2float, (double x), x)
WARPBOOK_ROUNDED(double, __ll2double, (long long x), x)
WARPBOOK_ROUNDED(double, __ull2double, (unsigned long long x), x)
WARPBOOK_MATH(double, __int2double_rn, (int x), x)
WARPBOOK_MATH(double, __uint2double_rn, (unsigned x), x)
