// Checks one access by kernel code. This is the simulator's hot path, so what every access needs is
// inline here, and what only a faulty or unusual one needs is in kernel_access.cpp.
#pragma once

#include "checks/garbage.h"
#include "checks/races.h"
#include "machine/arena.h"

namespace warpbook::detail {

enum class Landing : std::uint8_t {
    in_buffer,
    in_gap,   // a fault, which harms nothing
    on_host,  // in memory that the host has registered
    fatal,    // the launch has failed
};

WARPBOOK_RARE Landing check_stray_access(const Thread& thread, MemoryAccess access);
WARPBOOK_RARE Landing report_constant_write(const Thread& thread, const Buffer& buffer,
                                            MemoryAccess access);
WARPBOOK_RARE void report_never_written(const Thread& thread, Buffer& buffer, MemoryAccess access);

// For a block's first access to a buffer.
WARPBOOK_RARE void begin_use(const Thread& thread, Buffer& buffer, Range bytes);

// False if the launch has failed.
bool check_misaligned(const Thread& thread, const MemoryAccess& access);

// What an atomic needs besides check_kernel_access, and before it.
void check_atomic_access(const Thread& thread, const MemoryAccess& access, bool reads_old_value,
                         Scope scope);

inline Landing check_kernel_access(const Thread& thread, const MemoryAccess& access) {
    const Range bytes = access.bytes;
    Buffer* const owner = arena.owner(bytes.begin);
    if (owner == nullptr || !owner->holds(bytes.begin, bytes.size)) {
        return check_stray_access(thread, access);
    }
    Buffer& buffer = *owner;
    Block& block = *thread.block;
    if (buffer.last_kernel_use < block.start) begin_use(thread, buffer, bytes);

    Shadow& shadow = block.shadow_of(buffer);
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    if (is_write(access.kind)) {
        if (buffer.space == Space::constant) return report_constant_write(thread, buffer, access);
        if (!shadow.fully_written) std::memset(&shadow.written[offset], 1, bytes.size);
        buffer.last_writer_threads = block.launch->thread_count;
    } else if (buffer.never_written(shadow, offset, bytes.size)) {
        report_never_written(thread, buffer, access);
    }
    if (garbage_is_about) follow_garbage(thread, buffer, access);
    check_races(thread, buffer, shadow, access);
    return Landing::in_buffer;
}

}  // namespace warpbook::detail
