// Atomics, for the types that CUDA offers them for. Simulated threads take turns, so an atomic is
// a plain update that the race detector is told about.
#pragma once

#include <type_traits>

#include "host_defines.h"
#include "vector_types.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {

enum class Atomic : unsigned char { update, exchange, compare_and_swap };

void check_atomic(const void* address, size_t bytes, Atomic kind, bool block_only);
void finish_atomic();

template <class T, class Update>
WARPBOOK_UNCHECKED T atomic(T* address, Update update, Atomic kind = Atomic::update,
                            bool block_only = false) {
    check_atomic(address, sizeof(T), kind, block_only);
    const T old = *address;
    *address = update(old);
    finish_atomic();
    return old;
}

bool is_in_shared_memory(const void* address);

// Outside shared memory, a GPU's atomic sum of floats takes a denormal for zero, and gives none.
template <class T>
WARPBOOK_UNCHECKED T atomic_sum(const T* address, T a, T b) {
    if constexpr (std::is_same_v<T, float>) {
        constexpr float least = __FLT_MIN__;
        const auto is_tiny = [](float x) { return x < least && x > -least && x != 0; };
        if ((is_tiny(a) || is_tiny(b) || is_tiny(a + b)) && !is_in_shared_memory(address)) {
            const float sum = (is_tiny(a) ? a * 0 : a) + (is_tiny(b) ? b * 0 : b);
            return is_tiny(sum) ? sum * 0 : sum;
        }
    }
    return a + b;
}

// T, if it is one of `Allowed`. The address alone decides T, so the operand may convert.
template <class T, class... Allowed>
using OneOf = std::enable_if_t<(std::is_same_v<T, Allowed> || ...), T>;

template <class T>
using Addable = OneOf<T, int, unsigned, unsigned long long, float, double>;
template <class T>
using Word = OneOf<T, int, unsigned>;
template <class T>
using Counter = OneOf<T, unsigned>;
template <class T>
using Integer = OneOf<T, int, unsigned, long long, unsigned long long>;
template <class T>
using Exchangeable = OneOf<T, int, unsigned, unsigned long long, float>;
template <class T>
using Comparable = OneOf<T, int, unsigned, unsigned long long, unsigned short>;

}  // namespace warpbook::detail
#pragma GCC visibility pop

#define WARPBOOK_ATOMIC(name, Operand, result, kind, block_only)             \
    template <class T>                                                       \
    WARPBOOK_INLINE T name(T* address, warpbook::detail::Operand<T> value) { \
        return warpbook::detail::atomic(                                     \
            address, [=]([[maybe_unused]] T old) -> T { return result; },    \
            warpbook::detail::Atomic::kind, block_only);                     \
    }

#define WARPBOOK_ATOMICS(scope, block_only)                                                       \
    WARPBOOK_ATOMIC(atomicAdd##scope, Addable, warpbook::detail::atomic_sum(address, old, value), \
                    update, block_only)                                                           \
    WARPBOOK_ATOMIC(atomicSub##scope, Word, (old - value), update, block_only)                    \
    WARPBOOK_ATOMIC(atomicMin##scope, Integer, (value < old ? value : old), update, block_only)   \
    WARPBOOK_ATOMIC(atomicMax##scope, Integer, (value > old ? value : old), update, block_only)   \
    WARPBOOK_ATOMIC(atomicAnd##scope, Integer, (old & value), update, block_only)                 \
    WARPBOOK_ATOMIC(atomicOr##scope, Integer, (old | value), update, block_only)                  \
    WARPBOOK_ATOMIC(atomicXor##scope, Integer, (old ^ value), update, block_only)                 \
    WARPBOOK_ATOMIC(atomicInc##scope, Counter, (old >= value ? 0 : old + 1), update, block_only)  \
    WARPBOOK_ATOMIC(atomicDec##scope, Counter, (old == 0 || old > value ? value : old - 1),       \
                    update, block_only)                                                           \
    WARPBOOK_ATOMIC(atomicExch##scope, Exchangeable, value, exchange, block_only)                 \
    template <class T>                                                                            \
    WARPBOOK_INLINE T atomicCAS##scope(T* address, warpbook::detail::Comparable<T> expected,      \
                                       warpbook::detail::Comparable<T> value) {                   \
        return warpbook::detail::atomic(                                                          \
            address, [=](T old) { return old == expected ? value : old; },                        \
            warpbook::detail::Atomic::compare_and_swap, block_only);                              \
    }

WARPBOOK_ATOMICS(, false)
WARPBOOK_ATOMICS(_block, true)
WARPBOOK_ATOMICS(_system, false)

// From compute capability 9.0 on. Each element is atomic by itself, and the whole is not.
#define WARPBOOK_VECTOR_ADDS(add)                                                                \
    template <class T, warpbook::detail::OneOf<T, float2>* = nullptr>                            \
    WARPBOOK_INLINE T add(T* address, std::common_type_t<T> value) {                             \
        return {add(&address->x, value.x), add(&address->y, value.y)};                           \
    }                                                                                            \
    template <class T, warpbook::detail::OneOf<T, float4>* = nullptr>                            \
    WARPBOOK_INLINE T add(T* address, std::common_type_t<T> value) {                             \
        return {add(&address->x, value.x), add(&address->y, value.y), add(&address->z, value.z), \
                add(&address->w, value.w)};                                                      \
    }
WARPBOOK_VECTOR_ADDS(atomicAdd)
WARPBOOK_VECTOR_ADDS(atomicAdd_block)
WARPBOOK_VECTOR_ADDS(atomicAdd_system)
