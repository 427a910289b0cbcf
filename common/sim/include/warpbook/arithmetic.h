// Casts and shifts that C++ leaves undefined, and a GPU defines. In device code the translator
// writes `(int)x` as `(int)(CastTo<int>)x`, and `a << n` as `a << AnyCount() << n`.
#pragma once

#include <type_traits>

#include "../device_functions.h"
#include "variables.h"

#define WARPBOOK_PLAIN constexpr __attribute__((no_sanitize("thread", "alignment")))

namespace warpbook::detail {

template <class To>
struct CastTo {
    // Numbers come by value: a reference would need a definition of each static const member.
    template <class From, std::enable_if_t<std::is_scalar_v<From>, int> = 0>
    WARPBOOK_PLAIN explicit CastTo(From from) : value() {
        if constexpr (std::is_floating_point_v<From>) {
            if (takes_device_path()) {
                value = saturate<To>(from);
                return;
            }
        }
        value = (To)from;
    }
    template <class From, std::enable_if_t<!std::is_scalar_v<std::decay_t<From>>, bool> = true>
    WARPBOOK_PLAIN explicit CastTo(From&& from) : value((To) static_cast<From&&>(from)) {}

    WARPBOOK_PLAIN explicit operator To() const { return value; }

    To value;
};

struct AnyCount {};

// A GPU takes the count as unsigned, and a large one shifts every bit out.
template <class T>
struct Shifted {
    template <class Count>
    WARPBOOK_PLAIN T operator<<(Count count) const {
        return is_wide(count | 0) ? 0 : value << count;
    }
    template <class Count>
    WARPBOOK_PLAIN T operator>>(Count count) const {
        return is_wide(count | 0) ? (value < 0 ? T(-1) : 0) : value >> count;
    }
    static WARPBOOK_PLAIN bool is_wide(unsigned count) {
        return count >= 8 * sizeof(T) && takes_device_path();
    }

    T value;
};

template <class T>
WARPBOOK_PLAIN auto operator<<(T value, AnyCount) -> Shifted<decltype(value << 0)> {
    return {value << 0};
}
template <class T>
WARPBOOK_PLAIN auto operator>>(T value, AnyCount) -> Shifted<decltype(value >> 0)> {
    return {value >> 0};
}

}  // namespace warpbook::detail
