// WMMA: a warp loads, multiplies and stores small matrices, of which each lane holds a fragment.
#pragma once

#include "cuda_bf16.h"
#include "warpbook/fragments.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

// To the nearest, with ties away from zero.
inline float __float_to_tf32(float x) {
    const unsigned bits = __float_as_uint(x);
    return __uint_as_float((x != x ? bits : bits + 0x1000) & 0xffffe000);
}

}  // namespace nvcuda::wmma

namespace warpbook::detail {

template <class T, class... Choices>
constexpr bool is_any_of = (std::is_same_v<T, Choices> || ...);

template <class Use, int m, int n, int k, class T, class Layout>
struct FragmentTraits {
    using Tf32 = nvcuda::wmma::precision::tf32;
    using Stored = std::conditional_t<is_any_of<T, Tf32>, float, T>;

    static constexpr Operand operand = is_any_of<Use, nvcuda::wmma::matrix_a> ? Operand::a
                                       : is_any_of<Use, nvcuda::wmma::matrix_b>
                                           ? Operand::b
                                           : Operand::accumulator;
    static constexpr Number number = is_any_of<T, __half>          ? Number::fp16
                                     : is_any_of<T, __nv_bfloat16> ? Number::bf16
                                     : is_any_of<T, Tf32>          ? Number::tf32
                                     : is_any_of<T, float>         ? Number::fp32
                                     : is_any_of<T, double>        ? Number::fp64
                                     : is_any_of<T, signed char>   ? Number::int8
                                     : is_any_of<T, unsigned char> ? Number::uint8
                                                                   : Number::int32;
    static constexpr bool is_sum = operand == Operand::accumulator;
    static constexpr int rows = operand == Operand::b ? k : m,
                         columns = operand == Operand::a ? k : n;
    static constexpr int count = !is_sum && number == Number::fp16 ? 16 : rows * columns / 32;

    static constexpr bool exists =
        k == 16 && m * n == 256 && m >= 8 && n >= 8
            ? (is_sum ? is_any_of<T, __half, float, int>
                      : is_any_of<T, __half, __nv_bfloat16, signed char, unsigned char>)
        : m == 16 && n == 16 && k == 8 ? number == (is_sum ? Number::fp32 : Number::tf32)
                                       : m == 8 && n == 8 && k == 4 && number == Number::fp64;
    static_assert(
        exists,
        "WMMA has no such fragment. It multiplies half, bfloat16, signed char and unsigned "
        "char at 16x16x16, 32x8x16 or 8x32x16, precision::tf32 at 16x16x8, double at 8x8x4");
    static_assert(
        is_sum ? std::is_void_v<Layout>
               : is_any_of<Layout, nvcuda::wmma::row_major, nvcuda::wmma::col_major>,
        "matrix_a and matrix_b need row_major or col_major, and an accumulator takes neither");
};

template <class F>
Fragment view_of(const F& fragment) {
    using Traits = typename F::Traits;
    F& changeable = const_cast<F&>(fragment);
    return {Traits::operand, Traits::number, Traits::rows,           Traits::columns,
            Traits::count,   changeable.x,   &changeable.mark.filled};
}

template <class T, class D, class C>
constexpr bool sums_into =
    is_any_of<T, __half> ? is_any_of<D, __half, float> && is_any_of<C, __half, float>
    : is_any_of<T, signed char, unsigned char> ? is_any_of<D, int> && is_any_of<C, int>
    : is_any_of<T, double>                     ? true
                                               : is_any_of<D, float> && is_any_of<C, float>;

}  // namespace warpbook::detail

namespace nvcuda::wmma {

template <class Use, int m, int n, int k, class T, class Layout = void>
struct fragment {
    using Traits = warpbook::detail::FragmentTraits<Use, m, n, k, T, Layout>;
    using element_type = typename Traits::Stored;
    using storage_element_type = element_type;
    enum { num_elements = Traits::count, num_storage_elements = num_elements };

    alignas(8) element_type x[num_elements];
    warpbook::detail::FillMark mark{x, sizeof x};
};

template <class Use, int m, int n, int k, class T, class Layout>
void fill_fragment(fragment<Use, m, n, k, T, Layout>& tile,
                   typename fragment<Use, m, n, k, T, Layout>::element_type value) {
    for (auto& element : tile.x) element = value;
    tile.mark.filled = true;
}

template <class Use, int m, int n, int k, class T, class Layout>
void load_matrix_sync(fragment<Use, m, n, k, T, Layout>& tile,
                      const typename fragment<Use, m, n, k, T, Layout>::element_type* memory,
                      unsigned ldm) {
    static_assert(!std::is_void_v<Layout>,
                  "to load an accumulator, say mem_row_major or mem_col_major");
    warpbook::detail::load_tile(warpbook::detail::view_of(tile), memory, ldm,
                                std::is_same_v<Layout, col_major>);
}

template <int m, int n, int k, class T>
void load_matrix_sync(fragment<accumulator, m, n, k, T>& tile, const T* memory, unsigned ldm,
                      layout_t layout) {
    warpbook::detail::load_tile(warpbook::detail::view_of(tile), memory, ldm,
                                layout == mem_col_major);
}

template <int m, int n, int k, class T>
void store_matrix_sync(T* memory, const fragment<accumulator, m, n, k, T>& tile, unsigned ldm,
                       layout_t layout) {
    warpbook::detail::store_tile(warpbook::detail::view_of(tile), memory, ldm,
                                 layout == mem_col_major);
}

template <int m, int n, int k, class D, class T, class LayoutA, class LayoutB, class C>
void mma_sync(fragment<accumulator, m, n, k, D>& d,
              const fragment<matrix_a, m, n, k, T, LayoutA>& a,
              const fragment<matrix_b, m, n, k, T, LayoutB>& b,
              const fragment<accumulator, m, n, k, C>& c, bool satf = false) {
    using namespace warpbook::detail;
    static_assert(
        sums_into<T, D, C>,
        "half sums into half or float, bfloat16 and tf32 into float, and 8-bit integers into int");
    multiply_tiles(view_of(d), view_of(a), view_of(b), view_of(c), satf);
}

}  // namespace nvcuda::wmma
