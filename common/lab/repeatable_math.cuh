// Functions that give the same bits on every device, which the C library's and CUDA's do not.
//
// They use only what IEEE 754 defines exactly: +, -, *, sqrt, fma and conversions. No product is
// ever added to except by fma, so there is nothing left for a compiler to fuse. Nor do they branch,
// so a warp stays together and a CPU can vectorise them.
#pragma once

#include <limits>

#include "random/polynomials.cuh"
#include "support/vec.cuh"

namespace lab::detail {

template <class T>
constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
template <class T>
constexpr int exponent_bias = std::numeric_limits<T>::max_exponent - 1;

// log 2, and what rounding it to T loses.
template <class T>
constexpr T ln2 = static_cast<T>(0.693147180559945309417232L);
template <class T>
constexpr T ln2_rest = sizeof(T) == 4 ? T(-1.904654300e-9) : T(2.3190468138462996e-17);

// For a positive x that is not subnormal. Writes x as m * 2^e, with m near 1.
template <class T>
LAB_HOST_DEVICE T repeatable_log(T x) {
    using Bits = BitsOf<T>;
    const Bits bits = bit_cast<Bits>(x), least_m = bit_cast<Bits>(T(0.7071067811865476));
    const auto e = static_cast<std::make_signed_t<Bits>>(bits - least_m) >> fraction_bits<T>;
    const T f = bit_cast<T>(bits - (static_cast<Bits>(e) << fraction_bits<T>)) - 1;
    return std::fma(f, log_polynomial(f), static_cast<T>(static_cast<int>(e)) * ln2<T>);
}

// sqrt(x), for 0 or a finite x from 2^-100 on. nvcc's own branches off for the rest, and a branch
// keeps it from overlapping one root with the next. This is the branch that it takes for these.
template <class T>
LAB_HOST_DEVICE T branchless_sqrt(T x) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
    if constexpr (std::is_same_v<T, float>) {
        float inverse;
        asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(fmaxf(x, 0x1p-100f)));
        const float root = x * inverse;
        return fmaf(fmaf(-root, root, x), inverse / 2,
                    root);  // a Newton step, which rounds it right
    }
#endif
    return std::sqrt(x);
}

template <class T>
LAB_HOST_DEVICE T power_of_two(int n) {
    return bit_cast<T>(static_cast<BitsOf<T>>(n + exponent_bias<T>) << fraction_bits<T>);
}

// Writes x as n log 2 + r, with r near 0.
template <class T>
LAB_HOST_DEVICE T repeatable_exp(T x) {
    constexpr T reach = exponent_bias<T>;  // the result is infinity or 0 well before this
    x = x < reach ? x : reach;
    x = x > -reach ? x : -reach;
    // A sum this large has no bits left for a fraction, so its last bits are n, rounded.
    constexpr T rounder = BitsOf<T>{3} << (fraction_bits<T> - 1);
    const T rounded = std::fma(x, 1 / ln2<T>, rounder), whole = rounded - rounder;
    const auto n = static_cast<int>(bit_cast<BitsOf<T>>(rounded) - bit_cast<BitsOf<T>>(rounder));
    const T r = std::fma(whole, -ln2_rest<T>, std::fma(whole, -ln2<T>, x));
    // In two factors, as 2^n itself may not fit.
    return std::fma(r, exp_polynomial(r), T(1)) * power_of_two<T>(n >> 1) *
           power_of_two<T>(n - (n >> 1));
}

// cos(pi t) and sin(pi t), for t from -1/2 to 1/2.
template <class T>
LAB_HOST_DEVICE Vec<T, 2> repeatable_cos_sin_pi(T t) {
    return {cos_polynomial(t * t), t * sin_polynomial(t * t)};
}

}  // namespace lab::detail
