// dim3 and the vector types, with CUDA's sizes and alignments.
#pragma once

#include <stddef.h>

#include "host_defines.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {
// Copies a vector as a GPU does: in pieces as wide as its alignment, which is checked.
void copy_vector(void* to, const void* from, size_t size, size_t alignment);
}  // namespace warpbook::detail
#pragma GCC visibility pop

// GCC reports no access for a plain struct passed by value, so these types report their own copies.
#define WARPBOOK_REPORT_COPIES(Name)                                               \
    Name() = default;                                                              \
    WARPBOOK_INLINE Name(const Name& from) { *this = from; }                       \
    WARPBOOK_INLINE Name& operator=(const Name& from) {                            \
        ::warpbook::detail::copy_vector(this, &from, sizeof(Name), alignof(Name)); \
        return *this;                                                              \
    }

#define WARPBOOK_VECTOR1(Name, T) \
    struct Name {                 \
        T x;                      \
    };                            \
    WARPBOOK_INLINE Name make_##Name(T x) { return {x}; }

#define WARPBOOK_VECTOR2(Name, T)                             \
    struct alignas(2 * sizeof(T)) Name {                      \
        T x, y;                                               \
        constexpr Name(T x, T y = 0) noexcept : x(x), y(y) {} \
        WARPBOOK_REPORT_COPIES(Name)                          \
    };                                                        \
    WARPBOOK_INLINE Name make_##Name(T x, T y) { return {x, y}; }

#define WARPBOOK_VECTOR3(Name, T)                                            \
    struct Name {                                                            \
        T x, y, z;                                                           \
        constexpr Name(T x, T y = 0, T z = 0) noexcept : x(x), y(y), z(z) {} \
        WARPBOOK_REPORT_COPIES(Name)                                         \
    };                                                                       \
    WARPBOOK_INLINE Name make_##Name(T x, T y, T z) { return {x, y, z}; }

#define WARPBOOK_VECTOR4(Name, T, alignment)                                                \
    struct alignas(alignment) Name {                                                        \
        T x, y, z, w;                                                                       \
        constexpr Name(T x, T y = 0, T z = 0, T w = 0) noexcept : x(x), y(y), z(z), w(w) {} \
        WARPBOOK_REPORT_COPIES(Name)                                                        \
    };                                                                                      \
    WARPBOOK_INLINE Name make_##Name(T x, T y, T z, T w) { return {x, y, z, w}; }

#define WARPBOOK_VECTORS(prefix, T) \
    WARPBOOK_VECTOR1(prefix##1, T)  \
    WARPBOOK_VECTOR2(prefix##2, T)  \
    WARPBOOK_VECTOR3(prefix##3, T)  \
    WARPBOOK_VECTOR4(prefix##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

WARPBOOK_VECTORS(char, signed char)
WARPBOOK_VECTORS(uchar, unsigned char)
WARPBOOK_VECTORS(short, short)
WARPBOOK_VECTORS(ushort, unsigned short)
WARPBOOK_VECTORS(int, int)
WARPBOOK_VECTORS(uint, unsigned)
WARPBOOK_VECTORS(long, long)
WARPBOOK_VECTORS(ulong, unsigned long)
WARPBOOK_VECTORS(longlong, long long)
WARPBOOK_VECTORS(ulonglong, unsigned long long)
WARPBOOK_VECTORS(float, float)
WARPBOOK_VECTORS(double, double)

// CUDA 13's names for the vectors of 32 bytes, which say how each is aligned.
#define WARPBOOK_WIDE_VECTORS(prefix, T)   \
    WARPBOOK_VECTOR4(prefix##4_16a, T, 16) \
    WARPBOOK_VECTOR4(prefix##4_32a, T, 32)
WARPBOOK_WIDE_VECTORS(long, long)
WARPBOOK_WIDE_VECTORS(ulong, unsigned long)
WARPBOOK_WIDE_VECTORS(longlong, long long)
WARPBOOK_WIDE_VECTORS(ulonglong, unsigned long long)
WARPBOOK_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(const uint3& v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
