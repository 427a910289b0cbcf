// The calls that -fsanitize=thread and the linker's --wrap put into the program's host code. With
// them the checks see the host touch device memory, or managed memory that a kernel is still using.
#include <cstdlib>

#include "api/process.h"
#include "events.h"
#include "machine/host_memory.h"

namespace warpbook::detail::ptx {
namespace {

void see(const void* pointer, std::size_t size, Access kind) {
    const Range bytes = bytes_at(pointer, size);
    if (host_access_matters(bytes.begin) && size != 0) on_host_access(bytes, kind);
}

void* noted(void* pointer, std::size_t size) {
    note_host_allocation(pointer, size);
    return pointer;
}

void* forgotten(void* pointer) {
    on_host_free(pointer);
    forget_host_allocation(pointer);
    return pointer;
}

}  // namespace

WARPBOOK_HOOK void __tsan_init() { start_process(); }

#define WARPBOOK_HOST_HOOKS(size)                                                                 \
    WARPBOOK_HOOK void __tsan_read##size(const void* p) { see(p, size, Access::read); }           \
    WARPBOOK_HOOK void __tsan_write##size(const void* p) { see(p, size, Access::write); }         \
    WARPBOOK_HOOK void __tsan_unaligned_read##size(const void* p) { see(p, size, Access::read); } \
    WARPBOOK_HOOK void __tsan_unaligned_write##size(const void* p) { see(p, size, Access::write); }

WARPBOOK_HOST_HOOKS(1)
WARPBOOK_HOST_HOOKS(2)
WARPBOOK_HOST_HOOKS(4)
WARPBOOK_HOST_HOOKS(8)
WARPBOOK_HOST_HOOKS(16)

WARPBOOK_HOOK void __tsan_read_range(const void* p, std::size_t size) {
    see(p, size, Access::read);
}
WARPBOOK_HOOK void __tsan_write_range(const void* p, std::size_t size) {
    see(p, size, Access::write);
}
WARPBOOK_HOOK void __tsan_vptr_read(const void* p) { see(p, sizeof p, Access::read); }
WARPBOOK_HOOK void __tsan_vptr_update(const void* p) { see(p, sizeof p, Access::write); }

// From version 16 on, Clang calls these under the sanitizer's names.
#define WARPBOOK_HOST_MEMORY_HOOKS(prefix)                                         \
    WARPBOOK_HOOK void* prefix##memmove(void* to, const void* from, size_t size) { \
        see(from, size, Access::read);                                             \
        see(to, size, Access::write);                                              \
        return std::memmove(to, from, size);                                       \
    }                                                                              \
    WARPBOOK_HOOK void* prefix##memcpy(void* to, const void* from, size_t size) {  \
        return prefix##memmove(to, from, size);                                    \
    }                                                                              \
    WARPBOOK_HOOK void* prefix##memset(void* to, int value, size_t size) {         \
        see(to, size, Access::write);                                              \
        return std::memset(to, value, size);                                       \
    }
WARPBOOK_HOST_MEMORY_HOOKS(__wrap_)
WARPBOOK_HOST_MEMORY_HOOKS(__tsan_)

WARPBOOK_HOOK void* __wrap_malloc(size_t size) { return noted(std::malloc(size), size); }
WARPBOOK_HOOK void* __wrap_calloc(size_t count, size_t size) {
    return noted(std::calloc(count, size), count * size);
}
WARPBOOK_HOOK void* __wrap_realloc(void* pointer, size_t size) {
    return noted(std::realloc(forgotten(pointer), size), size);
}
WARPBOOK_HOOK void __wrap_free(void* pointer) { std::free(forgotten(pointer)); }

// operator new and new[]; delete and delete[], each with and without a size.
WARPBOOK_HOOK void* __wrap__Znwm(size_t size) { return noted(operator new(size), size); }
WARPBOOK_HOOK void* __wrap__Znam(size_t size) { return __wrap__Znwm(size); }
WARPBOOK_HOOK void __wrap__ZdlPv(void* pointer) { operator delete(forgotten(pointer)); }
WARPBOOK_HOOK void __wrap__ZdlPvm(void* pointer) { __wrap__ZdlPv(pointer); }
WARPBOOK_HOOK void __wrap__ZdaPv(void* pointer) { __wrap__ZdlPv(pointer); }
WARPBOOK_HOOK void __wrap__ZdaPvm(void* pointer) { __wrap__ZdlPv(pointer); }

}  // namespace warpbook::detail::ptx
