// A GPU hands each thread the bytes of an argument, and runs no constructor or destructor for it.
// A C++ call would run both. But the ABI passes such a class as the address of the caller's copy,
// so a kernel can be given the address of a plain copy of the bytes instead.
#pragma once

#include <type_traits>

#include "../host_defines.h"

namespace warpbook::detail {

template <class T>
struct HasCopyCode
    : std::bool_constant<
          !std::is_trivially_destructible_v<T> ||
          (std::is_copy_constructible_v<T> && !std::is_trivially_copy_constructible_v<T>) ||
          (std::is_move_constructible_v<T> && !std::is_trivially_move_constructible_v<T>)> {};

template <class T>
struct BytesOf {
    WARPBOOK_UNCHECKED BytesOf(const T& value) {
        __builtin_memcpy(bytes, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
    }

    alignas(T) unsigned char bytes[sizeof(T)];
};

template <class T>
using AsPassed = std::conditional_t<HasCopyCode<T>::value, const BytesOf<T>&, T>;

template <class... Parameters>
auto taking_bytes(void (*kernel)(Parameters...)) {
    return reinterpret_cast<void (*)(AsPassed<Parameters>...)>(kernel);
}

}  // namespace warpbook::detail
