// The calls that -fsanitize=thread,alignment and -fsanitize-coverage put into the program.
// The sanitizers' own runtimes are never linked: these take their place.
#include <optional>

#include "api/process.h"
#include "source/access.h"

namespace warpbook::detail {
namespace {

void check_alignment(Range bytes, std::size_t alignment, Access kind, Frame caller) {
    if (running == nullptr) return;
    const Range piece{bytes.begin, alignment};
    if (needs_no_check(bytes.begin)) {
        Locals* locals = running->locals;
        if (locals != nullptr && !locals->see_alignment(piece, kind, caller)) abandon_launch();
    } else if (bytes.begin % alignment != 0) {
        const MemoryAccess access{piece, kind, alignment, place_of(caller)};
        if (!on_misaligned(*running->thread, access)) abandon_launch();
    } else if (alignment >= 8) {
        on_wide_access(*running->thread, {piece, kind, alignment, {site_of(caller)}});
    }
}

void check_volatile(Range bytes, Access kind, Frame caller) {
    if (needs_no_check(bytes.begin)) {
        if (Locals* locals = watched_locals()) locals->see(bytes, kind, Moved::number, caller);
        return;
    }
    if (running == nullptr) return on_host_access(bytes, kind);
    Thread& thread = *running->thread;
    const bool may_set_flag = is_write(kind) && has_fenced(thread);
    if (!prepare_access(bytes, may_set_flag ? Access::flag_store : kind)) return;
    if (may_set_flag) crew->watch.note_progress();
    if (!on_volatile_access(thread, {bytes, kind, bytes.size, place_of(caller)})) abandon_launch();
}

// Between check_atomic and finish_atomic, where no other thread runs.
struct AtomicInProgress {
    MemoryAccess access;
    AtomicResult result;
};
std::optional<AtomicInProgress> atomic_in_progress;

std::uint64_t first_word(Range bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(bytes.begin),
                std::min(bytes.size, sizeof word));
    return word;
}

}  // namespace

// Each instrumented file calls this before its own static initialisers, and after this library's.
WARPBOOK_HOOK void __tsan_init() {
    start_process();
    prepare_sites();
}

void copy_vector(void* to, const void* from, std::size_t size, std::size_t alignment) {
    const Frame caller = WARPBOOK_CALLER;
    std::array<char, 32> value;
    check_alignment(bytes_at(from, size), alignment, Access::read, caller);
    check_any_access(bytes_at(from, size), Access::read, alignment, caller, Moved::vector);
    std::memcpy(value.data(), from, size);
    check_alignment(bytes_at(to, size), alignment, Access::write, caller);
    check_any_access(bytes_at(to, size), Access::write, alignment, caller);
    std::memcpy(to, value.data(), size);
}

void check_atomic(const void* address, std::size_t size, Atomic kind, bool block_only) {
    if (running == nullptr) stop_unsupported("CUDA's atomic functions in host code");
    Thread& thread = *running->thread;
    const Frame caller = WARPBOOK_CALLER;
    const Range bytes = bytes_at(address, size);
    check_alignment(bytes, size, Access::atomic, caller);

    if (running->locals != nullptr) running->locals->see_device_write(caller);

    const bool compares = kind == Atomic::compare_and_swap;
    const Access access_kind = compares ? Access::compare_and_swap : Access::atomic;
    if (needs_no_check(bytes.begin) || !prepare_access(bytes, access_kind)) return;
    const MemoryAccess access{bytes, access_kind, size, place_of(caller)};
    const Scope scope = block_only ? block_scope : device_scope;
    if (!on_atomic(thread, access, kind != Atomic::exchange, scope)) abandon_launch();
    atomic_in_progress = {access, {first_word(bytes), 0, kind != Atomic::update}};
    turn_left = std::max(turn_left, cost_of_polling - 1);  // enough for the update's own steps
}

void finish_atomic() {
    if (!atomic_in_progress) return;
    auto& [access, result] = *atomic_in_progress;
    result.after = first_word(access.bytes);
    if (result.changed()) crew->watch.note_progress();
    on_atomic_done(*running->thread, access, result);
    atomic_in_progress.reset();
}

#define WARPBOOK_PLAIN_HOOK(kind, size)                                                            \
    WARPBOOK_HOOK void __tsan_##kind##size(std::uintptr_t p) {                                     \
        if (!needs_no_check(p)) return check_sized_access<size, Access::kind>(p, WARPBOOK_CALLER); \
        if (watched_locals() != nullptr) check_own_access<size, Access::kind>(p, WARPBOOK_CALLER); \
    }

#define WARPBOOK_SIZED_HOOKS(size)                                                 \
    WARPBOOK_PLAIN_HOOK(read, size)                                                \
    WARPBOOK_PLAIN_HOOK(write, size)                                               \
    WARPBOOK_HOOK void __tsan_unaligned_read##size(const void* p) {                \
        check_block_access(bytes_at(p, size), Access::read, WARPBOOK_CALLER);      \
    }                                                                              \
    WARPBOOK_HOOK void __tsan_unaligned_write##size(const void* p) {               \
        check_block_access(bytes_at(p, size), Access::write, WARPBOOK_CALLER);     \
    }                                                                              \
    WARPBOOK_HOOK void __tsan_volatile_read##size(const void* p) {                 \
        check_volatile(bytes_at(p, size), Access::volatile_read, WARPBOOK_CALLER); \
    }                                                                              \
    WARPBOOK_HOOK void __tsan_volatile_write##size(const void* p) {                \
        check_volatile(bytes_at(p, size), Access::write, WARPBOOK_CALLER);         \
    }                                                                              \
    WARPBOOK_HOOK void __tsan_unaligned_volatile_read##size(const void* p) {       \
        check_volatile(bytes_at(p, size), Access::volatile_read, WARPBOOK_CALLER); \
    }                                                                              \
    WARPBOOK_HOOK void __tsan_unaligned_volatile_write##size(const void* p) {      \
        check_volatile(bytes_at(p, size), Access::write, WARPBOOK_CALLER);         \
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
WARPBOOK_HOOK void __tsan_vptr_read(const std::uintptr_t* p) {
    check_block_access(bytes_at(p, sizeof p), Access::read, WARPBOOK_CALLER);
    if (running != nullptr) check_vtable(*p, WARPBOOK_CALLER);  // Clang hides the table's own read
}
WARPBOOK_HOOK void __tsan_vptr_update(const void* p, std::uintptr_t table) {
    note_vtable(table);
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
    // Steps inside library functions keep the lanes in order, but are not the user's to count.
    const Frame caller = WARPBOOK_CALLER;
    on_step(*running->thread, {is_users_own(caller) ? site_of(caller) : 0, position_of(caller)});
}

}  // namespace warpbook::detail
