// What the translator turns __shared__, __device__, __constant__ and __managed__ variables into:
// references to buffers of the simulator's own, which have gaps and shadow cells like any other.
#pragma once

#include <type_traits>

#include "launch.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {

template <class T>
inline constexpr Layout layout_of{sizeof(T) <= 16 ? sizeof(T) : 0, 0};
template <class T, size_t length>
inline constexpr Layout layout_of<T[length]> = layout_of<T>;
template <class T, size_t rows, size_t columns>
inline constexpr Layout layout_of<T[rows][columns]>{
    layout_of<T>.element_bytes,
    std::is_array_v<T> ? layout_of<T[columns]>.row_bytes : sizeof(T[columns])};

// Adds a declaration to its kernel's total before main starts, so a launch can be refused in time.
template <class Kernel, int Declaration, size_t Bytes>
inline const bool shared_is_counted = (kernel_info<Kernel>.static_shared_bytes += Bytes, true);

template <class T, class Kernel, int Declaration, size_t Alignment = 1>
T& shared_variable(const char* name) {
    static_assert(sizeof(T) <= 48 * 1024,
                  "a __shared__ variable may take 48 KiB at most: use a smaller tile");
    (void)&shared_is_counted<Kernel, Declaration, sizeof(T)>;
    constexpr size_t alignment = Alignment > alignof(T) ? Alignment : alignof(T);
    return *static_cast<T*>(create_shared(name, sizeof(T), layout_of<T>, alignment));
}

template <class T>
T& extern_shared_variable() {
    return *static_cast<T*>(dynamic_shared_memory());
}

template <Space Where, class T>
T& device_variable(const char* name, T& initial) {
    static_assert(Where != Space::constant || sizeof(T) <= 64 * 1024,
                  "__constant__ memory holds 64 KiB at most: use global memory");
    return *static_cast<T*>(
        create_variable(Where, name, sizeof(T), layout_of<T>, (const void*)&initial));
}

bool on_device();

// Chooses between the two bodies of a __host__ __device__ function that tests __CUDA_ARCH__.
constexpr bool takes_device_path() { return !__builtin_is_constant_evaluated() && on_device(); }

}  // namespace warpbook::detail
#pragma GCC visibility pop
