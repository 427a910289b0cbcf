// Turns the accesses that the compiler's hooks see into events.
#pragma once

#include "events.h"
#include "source/frames.h"
#include "source/host_code.h"
#include "source/locals.h"
#include "source/scheduler.h"

namespace warpbook::detail {

// True while a kernel binds one of the static references that stand for its __shared__ variables.
inline bool initialising_static = false;

// Notes the read-only host data that a launch was passed, which a GPU could not read.
void note_host_constants(const void* const* pointer_arguments, std::size_t argument_count);

// Whether this access to host memory is one that compiling kernels for the host brings about.
WARPBOOK_RARE bool is_part_of_running_on_host(Range bytes, Access kind);

template <class T>
bool is_part_of(const T& object, std::uintptr_t address) {
    return bytes_at(&object, sizeof object).contains(address);
}

// Most accesses are a thread's to its own variables or coordinates, or the host's to its memory.
inline bool needs_no_check(std::uintptr_t address) {
    if (running == nullptr) return !host_access_matters(address);
    if (arena.range.contains(address)) return false;
    return running->stack.contains(address) || is_part_of(threadIdx, address) ||
           is_part_of(blockIdx, address) || is_part_of(blockDim, address) ||
           is_part_of(gridDim, address);
}

// A deeper call is further behind, and then a lower address.
inline std::uint64_t position_of(Frame caller) {
    const std::uint64_t height =
        reinterpret_cast<std::uintptr_t>(caller.parent) - running->stack.end();
    return (height + limits::thread_stack_bytes) << 32 | caller.return_address;
}

inline Place place_of(Frame caller) { return {site_of(caller), position_of(caller)}; }

// Whether the access needs an event. If it does, other threads may run first: never between the
// event and the access itself.
inline bool prepare_access(Range bytes, Access kind) {
    if (!arena.range.contains(bytes.begin)) return !is_part_of_running_on_host(bytes, kind);
    if (kind == Access::read || kind == Access::write) {
        spend_turn(1);
    } else {
        spend_poll();
    }
    return true;
}

inline void check_access(Range bytes, Access kind, std::size_t width, Frame caller,
                         std::size_t element_bytes = 0) {
    if (running == nullptr) return on_host_access(bytes, kind);
    Thread& thread = *running->thread;
    if (!prepare_access(bytes, kind)) return check_vtable(bytes.begin, caller);
    if (is_write(kind) && running->locals != nullptr) running->locals->see_device_write(caller);
    if (!on_access(thread, {bytes, kind, width, place_of(caller), element_bytes})) abandon_launch();
}

// Everything is inlined into this, so that the size and the kind are constants throughout.
template <std::size_t Size, Access Kind>
__attribute__((flatten, noinline)) void check_sized_access(std::uintptr_t address, Frame caller) {
    check_access({address, Size}, Kind, Size, caller);
}

template <std::size_t Size, Access Kind>
WARPBOOK_RARE void check_own_access(std::uintptr_t address, Frame caller) {
    running->locals->see_number<Size>(address, Kind, caller);
}

// For sizes known only at run time.
inline void check_any_access(Range bytes, Access kind, std::size_t width, Frame caller,
                             Moved moved = Moved::bytes) {
    if (!needs_no_check(bytes.begin)) return check_access(bytes, kind, width, caller);
    if (Locals* locals = watched_locals()) locals->see(bytes, kind, moved, caller);
}

// A struct or a memcpy, whose alignment is unknown. A GPU is taken to move it in 4-byte words.
inline void check_block_access(Range bytes, Access kind, Frame caller) {
    if (bytes.size != 0) check_any_access(bytes, kind, bytes.size % 4 == 0 ? 4 : 1, caller);
}

}  // namespace warpbook::detail
