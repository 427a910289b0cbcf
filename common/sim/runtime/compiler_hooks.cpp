// The calls that -fsanitize=thread,alignment and -fsanitize-coverage put into the program.
// The sanitizers' own runtimes are never linked: these take their place.
#include "access.h"

namespace warpbook::detail {
namespace {

void check_alignment(Range bytes, std::size_t alignment, Access kind, Frame caller) {
    // Host code and a thread's own variables may be misaligned as far as a GPU cares.
    if (running != nullptr && bytes.begin % alignment != 0 && arena.owner(bytes.begin) != nullptr) {
        report_misaligned(bytes.begin, alignment, kind, caller);
    }
}

void check_volatile_read(Range bytes, Frame caller) {
    check_any_access(bytes, Access::volatile_read, bytes.size, caller);
    if (running != nullptr) acquire(*running, bytes.begin);
}

// After a fence, a volatile store is how older code sets a flag. Without one it orders nothing.
void check_volatile_write(Range bytes, Frame caller) {
    const bool sets_flag = running != nullptr && has_fenced(*running);
    check_any_access(bytes, sets_flag ? Access::atomic : Access::write, bytes.size, caller);
    if (sets_flag) release(*running, bytes.begin);
}

}  // namespace

void copy_vector(void* to, const void* from, std::size_t size, std::size_t alignment) {
    const Frame caller = WARPBOOK_CALLER;
    std::array<char, 32> value;
    check_alignment(bytes_at(from, size), alignment, Access::read, caller);
    check_any_access(bytes_at(from, size), Access::read, alignment, caller);
    std::memcpy(value.data(), from, size);
    check_alignment(bytes_at(to, size), alignment, Access::write, caller);
    check_any_access(bytes_at(to, size), Access::write, alignment, caller);
    std::memcpy(to, value.data(), size);
}

void check_atomic(const void* address, std::size_t size, Atomic kind) {
    if (running == nullptr) stop_unsupported("CUDA's atomic functions in host code");
    Thread& thread = *running;
    const Frame caller = WARPBOOK_CALLER;
    const Range bytes = bytes_at(address, size);
    check_alignment(bytes, size, Access::atomic, caller);

    Buffer* buffer = arena.owner(address);
    if (kind != Atomic::exchange && buffer != nullptr && buffer->holds(bytes.begin, size)) {
        if (buffer->last_kernel_use < block.start) begin_use(*buffer, bytes);
        if (buffer->never_written(bytes.begin - buffer->bytes.begin, size)) {
            report_never_written(*buffer, bytes, Access::atomic, site_of(caller));
        }
    }
    const bool compares = kind == Atomic::compare_and_swap;
    check_any_access(bytes, compares ? Access::compare_and_swap : Access::atomic, size, caller);
    thread.last_atomic_address = bytes.begin;
    acquire(thread, bytes.begin);
    release(thread, bytes.begin);
}

#define WARPBOOK_SIZED_HOOKS(size)                                                           \
    WARPBOOK_HOOK void __tsan_read##size(std::uintptr_t p) {                                 \
        if (!needs_no_check(p)) check_sized_access<size, Access::read>(p, WARPBOOK_CALLER);  \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_write##size(std::uintptr_t p) {                                \
        if (!needs_no_check(p)) check_sized_access<size, Access::write>(p, WARPBOOK_CALLER); \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_unaligned_read##size(const void* p) {                          \
        check_block_access(bytes_at(p, size), Access::read, WARPBOOK_CALLER);                \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_unaligned_write##size(const void* p) {                         \
        check_block_access(bytes_at(p, size), Access::write, WARPBOOK_CALLER);               \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_volatile_read##size(const void* p) {                           \
        check_volatile_read(bytes_at(p, size), WARPBOOK_CALLER);                             \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_volatile_write##size(const void* p) {                          \
        check_volatile_write(bytes_at(p, size), WARPBOOK_CALLER);                            \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_unaligned_volatile_read##size(const void* p) {                 \
        check_volatile_read(bytes_at(p, size), WARPBOOK_CALLER);                             \
    }                                                                                        \
    WARPBOOK_HOOK void __tsan_unaligned_volatile_write##size(const void* p) {                \
        check_volatile_write(bytes_at(p, size), WARPBOOK_CALLER);                            \
    }

WARPBOOK_SIZED_HOOKS(1)
WARPBOOK_SIZED_HOOKS(2)
WARPBOOK_SIZED_HOOKS(4)
WARPBOOK_SIZED_HOOKS(8)
WARPBOOK_SIZED_HOOKS(16)

WARPBOOK_HOOK void __tsan_read_range(const void* p, std::size_t size) {
    check_block_access(bytes_at(p, size), Access::read, WARPBOOK_CALLER);
}
WARPBOOK_HOOK void __tsan_write_range(const void* p, std::size_t size) {
    check_block_access(bytes_at(p, size), Access::write, WARPBOOK_CALLER);
}
WARPBOOK_HOOK void __tsan_vptr_read(const void* p) {
    check_block_access(bytes_at(p, sizeof p), Access::read, WARPBOOK_CALLER);
}
WARPBOOK_HOOK void __tsan_vptr_update(const void* p, const void* /*table*/) {
    check_block_access(bytes_at(p, sizeof p), Access::write, WARPBOOK_CALLER);
}

// The layout of the alignment sanitizer's static data.
struct TypeMismatch {
    const char* file;
    std::uint32_t line, column;
    const void* type;
    unsigned char log2_alignment;
    unsigned char use;  // 1 for a store
};

WARPBOOK_HOOK void __ubsan_handle_type_mismatch_v1(const TypeMismatch* mismatch, const void* p) {
    const std::size_t alignment = std::size_t{1} << mismatch->log2_alignment;
    check_alignment(bytes_at(p, alignment), alignment,
                    mismatch->use == 1 ? Access::write : Access::read, WARPBOOK_CALLER);
}
WARPBOOK_HOOK void __ubsan_handle_alignment_assumption() {}

WARPBOOK_HOOK void __sanitizer_cov_trace_pc() {
    if (running == nullptr || initialising_static) return;
    spend_turn(1);
    trace_step(*running, WARPBOOK_CALLER);
}

}  // namespace warpbook::detail
