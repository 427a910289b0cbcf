#include "checks/kernel_access.h"

#include "machine/describe.h"
#include "machine/host_memory.h"

namespace warpbook::detail {
namespace {

void report_access(const char* cause, const Thread& thread, const Buffer* buffer,
                   const MemoryAccess& access) {
    garbage_escapes(thread);
    report_in(*thread.block, cause, access.place.site, [&](Record& record) {
        describe_at(record, thread);
        describe_access(record, buffer, access);
    });
}

Landing fail_launch(const Thread& thread, cudaError_t failure) {
    thread.block->launch->failure = failure;
    return Landing::fatal;
}

// With an unsigned index, `a[i - 1]` at i = 0 is 2^32 - 1 elements past `a`.
const Buffer* buffer_before_wrap(Range bytes) {
    const std::uintptr_t meant = bytes.begin - (bytes.size << 32);
    const Buffer* buffer = arena.owner(meant);
    return buffer != nullptr && meant < buffer->bytes.begin ? buffer : nullptr;
}

void prefetch(const void* begin, const void* end) {
    constexpr std::size_t cache_line = 64;
    for (const char* line = static_cast<const char*>(begin); line < end; line += cache_line) {
        __builtin_prefetch(line);
    }
}

// An access that cannot be carried out, even into a gap.
Landing report_illegal_address(const Thread& thread, const MemoryAccess& access) {
    constexpr std::uintptr_t null_pages = 4 * limits::mib;
    const std::uintptr_t address = access.bytes.begin;
    if (const Buffer* buffer = buffer_before_wrap(access.bytes)) {
        report_access("wrapped-index", thread, buffer, access);
    } else if (address < null_pages && !image.read_only.contains(address) &&
               !image.writable.contains(address)) {
        report_access("null-pointer", thread, nullptr, access);
    } else if (!arena.range.contains(address) && is_mapped(address)) {
        report_access("kernel-touches-host", thread, nullptr, access);
    } else {
        report_access("wild-pointer", thread, nullptr, access);
    }
    return fail_launch(thread, cudaErrorIllegalAddress);
}

}  // namespace

Landing check_stray_access(const Thread& thread, MemoryAccess access) {
    const Range bytes = access.bytes;
    if (is_registered(bytes)) {
        if (is_write(access.kind)) garbage_escapes(thread);
        return Landing::on_host;
    }
    const Buffer* buffer = arena.owner(bytes.begin);
    if (buffer == nullptr || bytes.end() > buffer->region.end() || buffer_before_wrap(bytes)) {
        return report_illegal_address(thread, access);
    }
    report_access(buffer->freed ? "use-after-free" : "out-of-bounds", thread, buffer, access);
    return Landing::in_gap;
}

bool check_misaligned(const Thread& thread, const MemoryAccess& access) {
    const Buffer* buffer = arena.owner(access.bytes.begin);
    if (buffer == nullptr) return true;
    report_access("misaligned", thread, buffer, access);
    fail_launch(thread, cudaErrorMisalignedAddress);
    return false;
}

Landing report_constant_write(const Thread& thread, const Buffer& buffer, MemoryAccess access) {
    access.kind = Access::write;  // an atomic is named as a write too
    report_access("constant-write", thread, &buffer, access);
    return fail_launch(thread, cudaErrorIllegalAddress);
}

void report_never_written(const Thread& thread, Buffer& buffer, MemoryAccess access) {
    Fault& read = report_in(*thread.block, "never-written", access.place.site, [&](Record& record) {
        describe_at(record, thread);
        describe_access(record, &buffer, access);
        describe_written(record, buffer, thread.block->shadow_of(buffer));
    });
    begin_garbage(thread, read);
}

void check_atomic_access(const Thread& thread, const MemoryAccess& access, bool reads_old_value,
                         Scope scope) {
    const Range bytes = access.bytes;
    Buffer* buffer = arena.owner(bytes.begin);
    if (buffer == nullptr || !buffer->holds(bytes.begin, bytes.size)) return;
    check_atomic_scope(thread, *buffer, access, scope);
    const Shadow& shadow = thread.block->shadow_of(*buffer);
    const std::size_t offset = bytes.begin - buffer->bytes.begin;
    shadow.history.spread_rows();
    if (shadow.history.first_reads) note_peek(thread, shadow.history, offset);
    if (!reads_old_value) return;
    if (buffer->never_written(shadow, offset, bytes.size)) {
        report_never_written(thread, *buffer, access);
    }
    if (garbage_is_about) {
        follow_garbage(thread, *buffer, {bytes, Access::read, access.width, access.place});
    }
}

void begin_use(const Thread& thread, Buffer& buffer, Range bytes) {
    buffer.last_kernel_use = thread.block->start;
    if (buffer.space == Space::shared) return;

    // Shuffled threads defeat the CPU's prefetcher. The others probably take an element each too.
    const std::size_t element = std::min<std::size_t>(bytes.size, 16);
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    const std::size_t first = offset - std::min(offset, element * thread.rank);
    const std::size_t end = std::min(first + element * thread.block->size, buffer.bytes.size);
    const auto* data = reinterpret_cast<const char*>(buffer.bytes.begin);
    prefetch(data + first, data + end);
    const History& history = buffer.shadow.history;
    for (const auto* plane : {&history.writes, &history.first_reads}) {
        if (*plane) prefetch(&(*plane)[history.cell_of(first)], &(*plane)[history.cell_of(end)]);
    }
}

}  // namespace warpbook::detail
