// C and C++ library functions that kernels may call too. The linker's --wrap sends the program's
// calls here; this library's own calls go to the real ones.
#include <cxxabi.h>

#include <cassert>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <ctime>

#include "machine/device_heap.h"
#include "machine/device_output.h"
#include "machine/host_memory.h"
#include "source/access.h"

namespace warpbook::detail {
namespace {

void* noted(void* pointer, std::size_t size) {
    note_host_allocation(pointer, size);
    return pointer;
}

void free_in_kernel(void* pointer) {
    if (pointer == nullptr) return;
    if (!on_device_free(*running->thread, pointer)) abandon_launch();
    device_free(*arena.owner(pointer));
}

template <class Free>
void free_anywhere(void* pointer, const Free& free_on_host) {
    if (running != nullptr) return free_in_kernel(pointer);
    on_host_free(pointer);
    forget_host_allocation(pointer);
    free_on_host();
}

void* checked_move(void* to, const void* from, std::size_t size, Frame caller) {
    check_block_access(bytes_at(from, size), Access::read, caller);
    check_block_access(bytes_at(to, size), Access::write, caller);
    return std::memmove(to, from, size);
}

void* checked_set(void* to, int value, std::size_t size, Frame caller) {
    check_block_access(bytes_at(to, size), Access::write, caller);
    return std::memset(to, value, size);
}

int print_in_kernel(Site site, const char* format, va_list arguments) {
    char* characters = nullptr;
    const int length = vasprintf(&characters, format, arguments);
    if (length < 0) return -2;
    std::string text(characters, length);
    std::free(characters);
    return device_print(*running->thread, site, format, std::move(text));
}

[[noreturn]] void fail_on_purpose(cudaError_t code, const char* condition) {
    on_trap(*running->thread, code, condition);
    abandon_launch();
}

}  // namespace

// Clang copies structs with these; from version 16 on, under the sanitizer's names.
#define WARPBOOK_MEMORY_HOOKS(prefix)                                              \
    WARPBOOK_HOOK void* prefix##memcpy(void* to, const void* from, size_t size) {  \
        return checked_move(to, from, size, WARPBOOK_CALLER);                      \
    }                                                                              \
    WARPBOOK_HOOK void* prefix##memmove(void* to, const void* from, size_t size) { \
        return checked_move(to, from, size, WARPBOOK_CALLER);                      \
    }                                                                              \
    WARPBOOK_HOOK void* prefix##memset(void* to, int value, size_t size) {         \
        return checked_set(to, value, size, WARPBOOK_CALLER);                      \
    }
WARPBOOK_MEMORY_HOOKS(__wrap_)
WARPBOOK_MEMORY_HOOKS(__tsan_)

WARPBOOK_HOOK void* __wrap_malloc(size_t size) {
    return running != nullptr ? device_malloc(size) : noted(std::malloc(size), size);
}
WARPBOOK_HOOK void* __wrap_calloc(size_t count, size_t size) {
    return noted(std::calloc(count, size), count * size);
}
WARPBOOK_HOOK void* __wrap_realloc(void* pointer, size_t size) {
    forget_host_allocation(pointer);
    return noted(std::realloc(pointer, size), size);
}
WARPBOOK_HOOK void __wrap_free(void* pointer) {
    free_anywhere(pointer, [&] { std::free(pointer); });
}

// operator new and new[]; delete and delete[], each with and without a size.
WARPBOOK_HOOK void* __wrap__Znwm(size_t size) {
    return running != nullptr ? device_malloc(size) : noted(operator new(size), size);
}
WARPBOOK_HOOK void __wrap__ZdlPv(void* pointer) {
    free_anywhere(pointer, [&] { operator delete(pointer); });
}
WARPBOOK_HOOK void* __wrap__Znam(size_t size) { return __wrap__Znwm(size); }
WARPBOOK_HOOK void __wrap__ZdlPvm(void* pointer, size_t /*size*/) { __wrap__ZdlPv(pointer); }
WARPBOOK_HOOK void __wrap__ZdaPv(void* pointer) { __wrap__ZdlPv(pointer); }
WARPBOOK_HOOK void __wrap__ZdaPvm(void* pointer, size_t /*size*/) { __wrap__ZdlPv(pointer); }

// A thread must not lose its turn while it initialises a static: the next would wait for ever.
WARPBOOK_HOOK int __wrap___cxa_guard_acquire(abi::__guard* guard) {
    const int first = abi::__cxa_guard_acquire(guard);
    if (running != nullptr && first != 0) {
        initialising_static = true;
        turn_left = turn_length;
        on_step_withdrawn(*running->thread);  // a GPU runs no code to declare a __shared__ variable
    }
    return first;
}
WARPBOOK_HOOK void __wrap___cxa_guard_release(abi::__guard* guard) {
    if (running != nullptr) initialising_static = false;
    abi::__cxa_guard_release(guard);
}

// In a kernel it counts cycles, and not the C library's microseconds.
WARPBOOK_HOOK clock_t __wrap_clock() { return running != nullptr ? clock64() : std::clock(); }

WARPBOOK_HOOK int __wrap_printf(const char* format, ...) {
    if (running != nullptr) on_printf(*running->thread, format, site_of(WARPBOOK_CALLER));
    va_list arguments;
    va_start(arguments, format);
    const int result = running != nullptr
                           ? print_in_kernel(site_of(WARPBOOK_CALLER), format, arguments)
                           : std::vprintf(format, arguments);
    va_end(arguments);
    return result;
}

WARPBOOK_HOOK void __wrap___assert_fail(const char* condition, const char* file, unsigned line,
                                        const char* function) {
    if (running == nullptr) __assert_fail(condition, file, line, function);
    std::fprintf(stderr,
                 "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
                 line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
                 threadIdx.z, condition);
    fail_on_purpose(cudaErrorAssert, condition);
}

}  // namespace warpbook::detail

void __trap() {
    if (warpbook::detail::running == nullptr) std::abort();
    warpbook::detail::fail_on_purpose(cudaErrorLaunchFailure, "");
}

long long clock64() {
    using namespace warpbook::detail;
    if (running != nullptr) {
        on_clock_read(*running->thread);
        spend_turn(cost_of_polling);
    }
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}
