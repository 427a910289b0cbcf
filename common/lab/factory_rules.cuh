// What each factory puts at index i, and the host's arithmetic that sets each rule up.
//
// Real values are computed in double, step for step as NumPy does, and rounded once at the end.
// __dmul_rn and __dadd_rn keep the compiler from fusing the two, which would change the last bit.
#pragma once

#include <algorithm>
#include <optional>

#include "tensor/number.cuh"
#include "tensor/shape.cuh"

namespace lab::detail {

template <class T>
struct Constant {
    __device__ T operator()(std::int64_t /*i*/) const { return value; }

    T value;
};

// start + i * step. Where that could overflow on the way, both are held halved and `scale` is 2.
struct Line {
    __device__ double at(double i) const {
        return __dmul_rn(scale, __dadd_rn(start, __dmul_rn(i, step)));
    }

    double start, step, scale;
};

inline double scale_between(double from, double to) { return std::isfinite(to - from) ? 1 : 2; }

// ---- arange

template <class T>
struct RealRange {
    __device__ T operator()(std::int64_t i) const { return line.at(static_cast<double>(i)); }

    Line line;
};

// Unsigned, because i * step may overflow even where start + i * step fits.
template <class T>
struct IntegerRange {
    __device__ T operator()(std::int64_t i) const { return static_cast<T>(start + i * step); }

    std::uint64_t start, step;
};

inline std::int64_t checked_length(long double length) {
    if (length > INT64_MAX)
        throw std::length_error("arange: step is too small: the length overflows");
    return static_cast<std::int64_t>(length);
}

inline std::int64_t real_range_length(double start, double stop, double step) {
    if (start == stop || (stop > start) != (step > 0)) return 0;
    const double scale = scale_between(start, stop);
    const double steps = (stop / scale - start / scale) / step * scale;
    return checked_length(std::max(1.0, std::ceil(steps)));  // the quotient may underflow to 0
}

// Never in double, which cannot tell 2^53 from 2^53 + 1.
inline std::int64_t integer_range_length(std::int64_t start, std::int64_t stop, std::int64_t step) {
    if (start == stop || (stop > start) != (step > 0)) return 0;
    const std::uint64_t low = std::min(start, stop), high = std::max(start, stop);
    const std::uint64_t stride = step > 0 ? step : 0 - static_cast<std::uint64_t>(step);
    const std::uint64_t length = (high - low - 1) / stride + 1;
    return checked_length(length);
}

template <class T>
auto range_rule(std::int64_t count, Number start, Number step) {
    if constexpr (std::is_integral_v<T>) {
        const std::int64_t first = count > 0 ? start.as<T>("arange: start") : 0;
        const auto stride = step.as<std::int64_t>("arange: step");
        const __int128 last = first + static_cast<__int128>(stride) * (count > 0 ? count - 1 : 0);
        Number(static_cast<long double>(last)).as<T>("arange: the last value before stop");
        return IntegerRange<T>{static_cast<std::uint64_t>(first),
                               static_cast<std::uint64_t>(stride)};
    } else {
        const double first = start.finite("arange: start"), stride = step.finite("arange: step");
        const double scale = std::isfinite(std::fabs(first) + std::fabs(stride) * count) ? 1 : 2;
        // NumPy steps by the gap between its first two values, which rounding may have changed.
        const double gap = (first / scale + stride / scale) - first / scale;
        return RealRange<T>{{first / scale, gap, scale}};
    }
}

// ---- linspace

template <class T>
struct Spaced {
    __device__ T operator()(std::int64_t i) const {
        const auto position = static_cast<double>(i);
        const double value =
            i == stop_index ? stop : line.at(divisor == 0 ? position : position / divisor);
        if constexpr (std::is_integral_v<T>) return floor(value);
        return value;
    }

    Line line;
    double divisor;  // 0, unless the step is too small for a double: line.step is then the span
    std::int64_t stop_index;
    double stop;
};

// A single point has no gaps to divide by. It is `start`.
inline std::int64_t gaps_between(std::int64_t count, bool endpoint) {
    return endpoint && count > 1 ? count - 1 : std::max<std::int64_t>(1, count);
}

template <class T>
Spaced<T> spaced_rule(std::int64_t count, Number start, Number stop, bool endpoint) {
    const double from = start.finite("linspace: start"), to = stop.finite("linspace: stop");
    if constexpr (std::is_integral_v<T>) {
        Number(std::floor(from)).as<T>("linspace: start");
        Number(std::floor(to)).as<T>("linspace: stop");
    }
    const auto gaps = static_cast<double>(gaps_between(count, endpoint));
    const double scale = scale_between(from, to), span = to / scale - from / scale;
    const bool underflows = span / gaps == 0;
    const Line line{from / scale, underflows ? span : span / gaps, scale};
    return {line, underflows ? gaps : 0, endpoint && count > 1 ? count - 1 : -1, to};
}

// start + i * span / gaps, rounded down, with no double on the way.
struct ExactlySpaced {
    __device__ std::int64_t operator()(std::int64_t i) const {
        const __int128 distance = (static_cast<__int128>(stop) - start) * i;
        // Division rounds towards zero, which is upwards for a negative distance.
        const __int128 offset = (distance < 0 ? distance - (gaps - 1) : distance) / gaps;
        return static_cast<std::int64_t>(start + offset);
    }

    std::int64_t start, stop, gaps;
};

// Gives a rule only if a double would change one of the bounds, as it does to most above 2^53.
inline std::optional<ExactlySpaced> exactly_spaced_rule(std::int64_t count, Number start,
                                                        Number stop, bool endpoint) {
    const auto whole = [](Number bound, const std::string& name) {
        bound.finite(name);
        return bound.rounded_down().as<std::int64_t>(name);
    };
    const auto fits_double = [](long double bound) { return static_cast<double>(bound) == bound; };
    const std::int64_t from = whole(start, "linspace: start"), to = whole(stop, "linspace: stop");
    if (fits_double(from) && fits_double(to)) return std::nullopt;
    return ExactlySpaced{from, to, gaps_between(count, endpoint)};
}

// ---- eye

// In memory the ones lie `stride` apart, from `first` up to `end`.
template <class T>
struct Diagonal {
    // A 64-bit % takes a GPU dozens of instructions. Instead, find the nearest one with a
    // multiplication, and then test exactly whether this is it.
    __device__ T operator()(std::int64_t i) const {
        const std::int64_t nearest = __double2ll_rn(static_cast<double>(i - first) * per_stride);
        return i >= first && i < end && first + nearest * stride == i;
    }

    std::int64_t first, end, stride;
    double per_stride;
};

// The shape must have passed element_count.
template <class T>
Diagonal<T> diagonal_rule(std::int64_t rows, std::int64_t columns, std::int64_t offset) {
    // Compare before negating: -INT64_MIN does not exist.
    if (offset >= columns || offset <= -rows) return {0, 0, 1, 1};
    const std::int64_t row = std::max<std::int64_t>(0, -offset), column = row + offset;
    const std::int64_t ones = std::min(rows - row, columns - column);
    const std::int64_t first = row * columns + column, stride = columns + 1;
    return {first, first + (ones - 1) * stride + 1, stride, 1 / static_cast<double>(stride)};
}

}  // namespace lab::detail
