// Barriers, fences, and the integer and conversion intrinsics.
#pragma once

#include <math.h>

#include <type_traits>

#include "host_defines.h"

#pragma GCC visibility push(default)
extern "C" {
void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);
void __threadfence_block();
void __threadfence();
void __nanosleep(unsigned nanoseconds);
[[noreturn]] void __trap();
long long clock64();
unsigned __isGlobal(const void* address);
unsigned __isShared(const void* address);
unsigned __isConstant(const void* address);
unsigned __isLocal(const void* address);
}

namespace warpbook::detail {

// A GPU clamps a value that does not fit, where C++ leaves it undefined.
template <class To, class From>
constexpr To saturate(From value) {
    const double whole = value;
    constexpr bool is_signed = To(-1) < 0;
    constexpr To highest = ~0ULL >> (64 - 8 * sizeof(To) + is_signed);
    constexpr To lowest = is_signed ? -highest - 1 : 0;
    if (whole != whole)
        return sizeof(To) == 8 || sizeof(From) == 8 ? To(1ULL << (8 * sizeof(To) - 1)) : 0;
    if (whole >= static_cast<double>(highest)) return highest;
    return whole <= static_cast<double>(lowest) ? lowest : static_cast<To>(whole);
}

template <class To, class From>
To reinterpret(From value) {
    return __builtin_bit_cast(To, value);
}

}  // namespace warpbook::detail
#pragma GCC visibility pop

WARPBOOK_INLINE void __threadfence_system() { __threadfence(); }

// Cache hints change nothing here.
#define WARPBOOK_LOAD(name)                    \
    template <class T>                         \
    WARPBOOK_INLINE T name(const T* address) { \
        return *address;                       \
    }
#define WARPBOOK_STORE(name)                                    \
    template <class T, class Value>                             \
    WARPBOOK_INLINE void name(T* address, const Value& value) { \
        *address = value;                                       \
    }
WARPBOOK_LOAD(__ldg)
WARPBOOK_LOAD(__ldca)
WARPBOOK_LOAD(__ldcg)
WARPBOOK_LOAD(__ldcs)
WARPBOOK_LOAD(__ldlu)
WARPBOOK_LOAD(__ldcv)
WARPBOOK_STORE(__stwb)
WARPBOOK_STORE(__stcg)
WARPBOOK_STORE(__stcs)
WARPBOOK_STORE(__stwt)

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }

inline unsigned long long __brevll(unsigned long long x) {
    unsigned long long reversed = 0;
    for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

inline int __mulhi(int a, int b) { return static_cast<int>(1LL * a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
inline long long __mul64hi(long long a, long long b) {
    return static_cast<long long>(static_cast<__int128>(a) * b >> 64);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return static_cast<unsigned __int128>(a) * b >> 64;
}
inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline unsigned __sad(int a, int b, unsigned sum) { return sum + (a > b ? a - b : b - a); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) {
    return sum + (a > b ? a - b : b - a);
}

// Averages that cannot overflow. The halves have an __hadd too, so this one takes only integers.
template <class A, class B,
          class = std::enable_if_t<std::is_integral_v<A> && std::is_integral_v<B>>>
int __hadd(A a, B b) {
    return static_cast<int>((0LL + static_cast<int>(a) + static_cast<int>(b)) >> 1);
}
inline int __rhadd(int a, int b) { return static_cast<int>((1LL + a + b) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) { return (0ULL + a + b) / 2; }
inline unsigned __urhadd(unsigned a, unsigned b) { return (1ULL + a + b) / 2; }

// The position of the n-th set bit, counting from `base` upwards, or for a negative n downwards.
inline unsigned __fns(unsigned mask, unsigned base, int n) {
    if (n == 0) return mask >> base & 1 ? base : ~0U;
    const int step = n > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if (mask >> bit & 1) n -= step;
        if (n == 0) return bit;
    }
    return ~0U;
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return (1ULL * high << 32 | low) << shift % 32 >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return (1ULL * high << 32 | low) >> shift % 32;
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned picked = 0;
    for (int byte = 0; byte < 4; ++byte) {
        picked |= ((1ULL * high << 32 | low) >> 8 * (selector >> 4 * byte & 7) & 0xff) << 8 * byte;
    }
    return picked;
}

#define WARPBOOK_REINTERPRET(name, To, From) \
    inline To name(From x) { return warpbook::detail::reinterpret<To>(x); }
WARPBOOK_REINTERPRET(__float_as_int, int, float)
WARPBOOK_REINTERPRET(__float_as_uint, unsigned, float)
WARPBOOK_REINTERPRET(__int_as_float, float, int)
WARPBOOK_REINTERPRET(__uint_as_float, float, unsigned)
WARPBOOK_REINTERPRET(__double_as_longlong, long long, double)
WARPBOOK_REINTERPRET(__longlong_as_double, double, long long)

inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) {
    return __longlong_as_double(1LL * high << 32 | static_cast<unsigned>(low));
}

#define WARPBOOK_TO_INTEGER(name, To, From)                                                  \
    inline To name##_rn(From x) { return warpbook::detail::saturate<To, From>(::rint(x)); }  \
    inline To name##_rz(From x) { return warpbook::detail::saturate<To, From>(::trunc(x)); } \
    inline To name##_rd(From x) { return warpbook::detail::saturate<To, From>(::floor(x)); } \
    inline To name##_ru(From x) { return warpbook::detail::saturate<To, From>(::ceil(x)); }
WARPBOOK_TO_INTEGER(__float2int, int, float)
WARPBOOK_TO_INTEGER(__float2uint, unsigned, float)
WARPBOOK_TO_INTEGER(__float2ll, long long, float)
WARPBOOK_TO_INTEGER(__float2ull, unsigned long long, float)
WARPBOOK_TO_INTEGER(__double2int, int, double)
WARPBOOK_TO_INTEGER(__double2uint, unsigned, double)
WARPBOOK_TO_INTEGER(__double2ll, long long, double)
WARPBOOK_TO_INTEGER(__double2ull, unsigned long long, double)
