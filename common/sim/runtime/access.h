// Sends an access to the kernel's checks or to the host's.
#pragma once

#include "hook.h"
#include "host_access.h"
#include "kernel_access.h"

namespace warpbook::detail {

inline Range bytes_at(const volatile void* pointer, std::size_t size) {
    return {reinterpret_cast<std::uintptr_t>(pointer), size};
}

template <class T>
bool is_part_of(const T& object, std::uintptr_t address) {
    return bytes_at(&object, sizeof object).contains(address);
}

// Most accesses are a thread's to its own variables or coordinates, or the host's to its memory.
inline bool needs_no_check(std::uintptr_t address) {
    if (running == nullptr) {
        return !arena.range.contains(address) && !suspect_host_bytes.contains(address);
    }
    if (arena.range.contains(address)) return false;
    return running->stack.contains(address) || is_part_of(threadIdx, address) ||
           is_part_of(blockIdx, address) || is_part_of(blockDim, address) ||
           is_part_of(gridDim, address);
}

inline void check_access(Range bytes, Access kind, std::size_t width, Frame caller) {
    if (running == nullptr) return check_host_access(bytes, kind);
    check_kernel_access(*running, bytes, kind, width, caller);
}

// Everything is inlined into this, so that the size and the kind are constants throughout.
template <std::size_t Size, Access Kind>
__attribute__((flatten, noinline)) void check_sized_access(std::uintptr_t address, Frame caller) {
    check_access({address, Size}, Kind, Size, caller);
}

// For sizes known only at run time.
inline void check_any_access(Range bytes, Access kind, std::size_t width, Frame caller) {
    if (!needs_no_check(bytes.begin)) check_access(bytes, kind, width, caller);
}

// A struct or a memcpy, whose alignment is unknown. A GPU is taken to move it in 4-byte words.
inline void check_block_access(Range bytes, Access kind, Frame caller) {
    if (bytes.size != 0) check_any_access(bytes, kind, bytes.size % 4 == 0 ? 4 : 1, caller);
}

}  // namespace warpbook::detail
