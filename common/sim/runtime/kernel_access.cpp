#include "kernel_access.h"

#include "describe.h"
#include "host_memory.h"
#include "stream_races.h"

namespace warpbook::detail {
namespace {

void report_access(const char* cause, Site site, const Buffer* buffer, Range bytes, Access kind) {
    report(cause, site, [&](Record& record) {
        describe_here(record);
        describe_access(record, buffer, bytes, kind);
    });
}

// The translator turns a device variable into a static reference, which kernels have to read.
bool is_variable_reference(Range bytes) {
    if (bytes.size != sizeof(void*) || !image.writable.contains(bytes.begin)) return false;
    const std::uintptr_t target = *reinterpret_cast<const std::uintptr_t*>(bytes.begin);
    const Buffer* buffer = arena.owner(target);
    return buffer != nullptr && buffer->bytes.begin == target &&
           buffer->origin != Buffer::Origin::runtime_api;
}

// Literals and constant tables exist on a GPU too, but not ones that the host passed a pointer to.
bool is_device_constant(std::uintptr_t address) {
    const auto& passed = launch_in_progress->host_constants;
    return image.read_only.contains(address) &&
           std::none_of(passed.begin(), passed.end(),
                        [&](Range range) { return range.contains(address); });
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
[[noreturn]] void report_illegal_address(Range bytes, Access kind, Site site) {
    constexpr std::uintptr_t null_pages = 4 * limits::mib;
    if (const Buffer* buffer = buffer_before_wrap(bytes)) {
        report_access("wrapped-index", site, buffer, bytes, kind);
    } else if (bytes.begin < null_pages && !image.read_only.contains(bytes.begin) &&
               !image.writable.contains(bytes.begin)) {
        report_access("null-pointer", site, nullptr, bytes, kind);
    } else if (!arena.range.contains(bytes.begin) && is_mapped(bytes.begin)) {
        report_access("kernel-touches-host", site, nullptr, bytes, kind);
    } else {
        report_access("wild-pointer", site, nullptr, bytes, kind);
    }
    abort_launch(cudaErrorIllegalAddress);
}

}  // namespace

void check_outside_arena(Range bytes, Access kind, Frame caller) {
    if (!is_write(kind) && (is_variable_reference(bytes) || is_device_constant(bytes.begin)))
        return;
    if (initialising_static || is_registered(bytes)) return;
    report_illegal_address(bytes, kind, site_of(caller));
}

void report_stray_access(Range bytes, Access kind, Frame caller) {
    const Buffer* buffer = arena.owner(bytes.begin);
    const Site site = site_of(caller);
    if (buffer == nullptr || bytes.end() > buffer->region.end() || buffer_before_wrap(bytes)) {
        report_illegal_address(bytes, kind, site);
    }
    if (settings.draws) record_access(*buffer, bytes, kind, site);
    report_access(buffer->freed ? "use-after-free" : "out-of-bounds", site, buffer, bytes, kind);
}

void report_misaligned(std::uintptr_t address, std::size_t alignment, Access kind, Frame caller) {
    report_access("misaligned", site_of(caller), arena.owner(address), {address, alignment}, kind);
    abort_launch(cudaErrorMisalignedAddress);
}

void report_constant_write(const Buffer& buffer, Range bytes, Site site) {
    report_access("constant-write", site, &buffer, bytes, Access::write);
    abort_launch(cudaErrorIllegalAddress);
}

void report_never_written(const Buffer& buffer, Range bytes, Access kind, Site site) {
    report("never-written", site, [&](Record& record) {
        describe_here(record);
        describe_access(record, &buffer, bytes, kind);
        describe_written(record, buffer);
    });
}

void report_race(const Buffer& buffer, Range bytes, Stamp mine, Stamp earlier) {
    report("race", std::uint64_t{mine.site()} << 32 | earlier.site(), [&](Record& record) {
        const Launch& launch = *launch_in_progress;
        const Operation& rival = earlier.time() >= launch.operation.start
                                     ? launch.operation
                                     : *launch.precedence.rival_at(earlier.time());
        describe_here(record);
        describe_access(record, &buffer, bytes, mine.kind());
        describe_rival(record, rival, earlier, earlier.kind());
        record.number("after_atomic", running->last_atomic_address != 0 && !is_atomic(mine.kind()));
    });
}

void check_against_transfers(const Buffer& buffer, Range bytes, Stamp mine) {
    const Precedence& precedence = launch_in_progress->precedence;
    if (const Transfer* transfer = rival_transfer(buffer, bytes, mine.kind(), precedence)) {
        report_race(buffer, bytes, mine, Stamp(transfer->time, 0, transfer->kind, 0));
    }
}

void begin_use(Buffer& buffer, Range bytes) {
    buffer.last_kernel_use = block.start;
    if (buffer.space == Space::shared) return buffer.refresh();

    // Shuffled threads defeat the CPU's prefetcher. The others probably take an element each too.
    const std::size_t element = std::min<std::size_t>(bytes.size, 16);
    const std::size_t offset = bytes.begin - buffer.bytes.begin;
    const std::size_t first = offset - std::min(offset, element * running->rank);
    const std::size_t end = std::min(first + element * block.size, buffer.bytes.size);
    const auto* data = reinterpret_cast<const char*>(buffer.bytes.begin);
    prefetch(data + first, data + end);
    const History& history = buffer.history;
    for (const auto* plane : {&history.writes, &history.first_reads}) {
        if (*plane) prefetch(&(*plane)[history.cell_of(first)], &(*plane)[history.cell_of(end)]);
    }
}

}  // namespace warpbook::detail
