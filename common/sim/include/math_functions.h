// The maths that CUDA adds to the C library's. The fast intrinsics are as exact here as their
// ordinary forms, so their last digits differ from a GPU's.
#pragma once

#include <fenv.h>
#include <math.h>

#include <type_traits>

#include "host_defines.h"

namespace warpbook::detail {

// CUDA has no min or max for two integers of different widths.
template <class A, class B, class Sum = decltype(A() + B())>
using CommonNumber = std::enable_if_t<std::is_floating_point_v<Sum> ||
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

#define WARPBOOK_MATH(Result, name, parameters, value) \
    template <class = void>                            \
    Result name parameters {                           \
        return value;                                  \
    }

WARPBOOK_MATH(unsigned, umin, (unsigned a, unsigned b), min(a, b))
WARPBOOK_MATH(unsigned, umax, (unsigned a, unsigned b), max(a, b))
WARPBOOK_MATH(float, rsqrtf, (float x), 1 / ::sqrt(double{x}))
WARPBOOK_MATH(float, rsqrt, (float x), rsqrtf(x))
WARPBOOK_MATH(double, rsqrt, (double x), 1 / ::sqrt(x))
WARPBOOK_MATH(float, rcbrtf, (float x), 1 / ::cbrt(double{x}))
WARPBOOK_MATH(double, rcbrt, (double x), 1 / ::cbrt(x))
WARPBOOK_MATH(float, sinpif, (float x), warpbook::detail::sin_pi(x))
WARPBOOK_MATH(float, cospif, (float x), warpbook::detail::cos_pi(x))
WARPBOOK_MATH(double, sinpi, (double x), warpbook::detail::sin_pi(x))
WARPBOOK_MATH(double, cospi, (double x), warpbook::detail::cos_pi(x))
WARPBOOK_MATH(float, normcdff, (float x), 0.5 * ::erfc(-x * M_SQRT1_2))
WARPBOOK_MATH(double, normcdf, (double x), 0.5 * ::erfc(-x * M_SQRT1_2))
WARPBOOK_MATH(float, norm3df, (float x, float y, float z), std::hypot(x, y, z))
WARPBOOK_MATH(double, norm3d, (double x, double y, double z), std::hypot(x, y, z))
WARPBOOK_MATH(float, rnorm3df, (float x, float y, float z), 1 / std::hypot(x, y, z))
WARPBOOK_MATH(float, rhypotf, (float x, float y), 1 / ::hypotf(x, y))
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
