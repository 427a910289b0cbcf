// Shuffles, votes and __syncwarp. All rest on one meeting of the lanes in a mask.
#pragma once

#include <type_traits>

#include "../device_launch_parameters.h"
#include "runtime.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {

// Waits for the lanes in `mask`, and returns this lane's share of the result.
unsigned long long meet_warp(WarpOp op, unsigned mask, unsigned long long value = 0,
                             unsigned source_lane = 0);
unsigned lane_id();

// Narrow types are shuffled as int, as CUDA's overloads make them.
template <class T>
using Shuffled = std::enable_if_t<std::is_arithmetic_v<T>, decltype(+T())>;

template <class T>
WARPBOOK_UNCHECKED unsigned long long bits_of(T value) {
    union {
        unsigned long long bits;
        T value;
    } cell{};
    cell.value = value;
    return cell.bits;
}

template <class T>
WARPBOOK_UNCHECKED T shuffle(unsigned mask, T value, unsigned source_lane) {
    union {
        unsigned long long bits;
        T value;
    } cell{meet_warp(WarpOp::shuffle, mask, bits_of(value), source_lane)};
    return cell.value;
}

// The first lane of the caller's group, when a warp is cut into groups of `width`.
inline unsigned group_start(int width) { return lane_id() & ~(width - 1); }

template <class T, class Combine>
T reduce_lanes(unsigned mask, T value, Combine combine) {
    unsigned lanes = meet_warp(WarpOp::ballot, mask, 1);
    T total = shuffle(mask, value, __builtin_ctz(lanes));
    while ((lanes &= lanes - 1) != 0) {
        total = combine(total, shuffle(mask, value, __builtin_ctz(lanes)));
    }
    return total;
}

}  // namespace warpbook::detail
#pragma GCC visibility pop

WARPBOOK_INLINE void __syncwarp(unsigned mask = 0xffffffff) {
    warpbook::detail::meet_warp(warpbook::detail::WarpOp::sync, mask);
}
WARPBOOK_INLINE unsigned __activemask() {
    return warpbook::detail::meet_warp(warpbook::detail::WarpOp::active_mask, 0);
}
WARPBOOK_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
    return warpbook::detail::meet_warp(warpbook::detail::WarpOp::ballot, mask, predicate != 0);
}
WARPBOOK_INLINE int __any_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}
WARPBOOK_INLINE int __all_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, predicate == 0) == 0;
}
WARPBOOK_INLINE int __uni_sync(unsigned mask, int predicate) {
    return !__any_sync(mask, predicate) || __all_sync(mask, predicate);
}

template <class T>
WARPBOOK_INLINE unsigned __match_any_sync(unsigned mask, T value) {
    using namespace warpbook::detail;
    return meet_warp(WarpOp::match, mask, bits_of(value));
}
template <class T>
WARPBOOK_INLINE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {
    const bool equal = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    *all_equal = equal;
    return equal ? mask : 0;
}

template <class T, class Result = warpbook::detail::Shuffled<T>>
WARPBOOK_INLINE Result __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
    using namespace warpbook::detail;
    return shuffle<Result>(mask, value, group_start(width) + (source & (width - 1)));
}
template <class T, class Result = warpbook::detail::Shuffled<T>>
WARPBOOK_INLINE Result __shfl_up_sync(unsigned mask, T value, unsigned by, int width = warpSize) {
    using namespace warpbook::detail;
    const unsigned lane = lane_id(), step = by % warpSize;
    return shuffle<Result>(mask, value, lane >= group_start(width) + step ? lane - step : lane);
}
template <class T, class Result = warpbook::detail::Shuffled<T>>
WARPBOOK_INLINE Result __shfl_down_sync(unsigned mask, T value, unsigned by, int width = warpSize) {
    using namespace warpbook::detail;
    const unsigned lane = lane_id(), source = lane + by % warpSize;
    return shuffle<Result>(mask, value, source < group_start(width) + width ? source : lane);
}
template <class T, class Result = warpbook::detail::Shuffled<T>>
WARPBOOK_INLINE Result __shfl_xor_sync(unsigned mask, T value, int flip, int width = warpSize) {
    using namespace warpbook::detail;
    const unsigned lane = lane_id(), source = (lane ^ flip) % warpSize;
    return shuffle<Result>(mask, value, source < group_start(width) + width ? source : lane);
}

#define WARPBOOK_REDUCE(name, result)                                                        \
    template <class T, class = std::enable_if_t<std::is_integral_v<T> && sizeof(T) == 4>>    \
    WARPBOOK_INLINE T name(unsigned mask, T value) {                                         \
        return warpbook::detail::reduce_lanes(mask, value, [](T a, T b) { return result; }); \
    }

WARPBOOK_REDUCE(__reduce_add_sync, (a + b))
WARPBOOK_REDUCE(__reduce_min_sync, (a < b ? a : b))
WARPBOOK_REDUCE(__reduce_max_sync, (a > b ? a : b))
WARPBOOK_REDUCE(__reduce_and_sync, (a & b))
WARPBOOK_REDUCE(__reduce_or_sync, (a | b))
WARPBOOK_REDUCE(__reduce_xor_sync, (a ^ b))
