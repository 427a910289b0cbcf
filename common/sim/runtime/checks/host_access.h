// Checks one access by host code.
#pragma once

#include "machine/arena.h"

namespace warpbook::detail {

// Spans the host memory that holds copies of device bytes which nothing had written.
inline Range suspect_host_bytes;

WARPBOOK_RARE void check_host_access_to_arena(Range bytes, Access kind);
WARPBOOK_RARE void check_host_read_of_copy(Range bytes);
[[noreturn]] void report_host_touching_device(const char* cause, Range bytes, Access kind);

// Copying a half-written buffer back is fine. Using the other half on the host is not.
void note_copy_to_host(Range host_bytes, const Buffer& source, std::size_t source_offset);

// `call` computes with these bytes. False if some were never written.
bool check_library_read(const Buffer& buffer, Range bytes, const char* call);

void check_host_free(const void* pointer);

inline bool host_access_needs_check(std::uintptr_t address) {
    return arena.range.contains(address) || suspect_host_bytes.contains(address);
}

inline void check_host_access(Range bytes, Access kind) {
    if (arena.range.contains(bytes.begin)) check_host_access_to_arena(bytes, kind);
    if (kind == Access::read && suspect_host_bytes.contains(bytes.begin)) {
        check_host_read_of_copy(bytes);
    }
}

}  // namespace warpbook::detail
