#include "checks/host_access.h"

#include <deque>

#include "checks/garbage.h"
#include "checks/stream_races.h"
#include "machine/describe.h"
#include "machine/lock.h"

namespace warpbook::detail {
namespace {

// A copy to the host of a buffer that was partly unwritten. The buffer may be gone by the time the
// host reads, so this keeps what a report needs of it.
struct SuspectCopy {
    Range host_bytes;
    std::size_t source_offset;
    Buffer source;
    bool knows_whole_source;
    CallStack copied_at;
};

auto& suspect_copies = *new std::deque<SuspectCopy>;

// Only the flags at `offsets` are kept.
Buffer snapshot_of(const Buffer& buffer, Range offsets) {
    Buffer snapshot;
    snapshot.bytes = buffer.bytes;
    snapshot.space = buffer.space;
    snapshot.origin = buffer.origin;
    snapshot.number = buffer.number;
    snapshot.name = buffer.name;
    snapshot.allocated_at = buffer.allocated_at;
    snapshot.last_writer_threads = buffer.last_writer_threads;
    snapshot.shadow.written = make_zeroed<unsigned char>(buffer.bytes.size);
    std::copy_n(&buffer.shadow.written[offsets.begin], offsets.size,
                &snapshot.shadow.written[offsets.begin]);
    return snapshot;
}

// What tells best how much of the source had been written.
const Buffer& best_account_of(const SuspectCopy& copy) {
    const Buffer* today = arena.owner(copy.source.bytes.begin);
    const bool lives = today != nullptr && today->number == copy.source.number && !today->freed;
    return !copy.knows_whole_source && lives ? *today : copy.source;
}

void update_suspect_span() {
    std::uintptr_t begin = UINTPTR_MAX, end = 0;
    for (const SuspectCopy& copy : suspect_copies) {
        begin = std::min(begin, copy.host_bytes.begin);
        end = std::max(end, copy.host_bytes.end());
    }
    suspect_host_bytes = suspect_copies.empty() ? Range{} : Range{begin, end - begin};
}

// Whole structs are often copied with parts unset, so only numbers count as being used. A narrow
// one is judged with its neighbours, since a single byte may well equal fresh_byte by right.
Range word_around(Range bytes, Range within) {
    if (bytes.size > sizeof(double) || within.size < 4) return {};
    if (bytes.size >= 4) return bytes.end() <= within.end() ? bytes : Range{};
    return {std::min(bytes.begin, within.end() - 4), 4};
}

}  // namespace

void report_host_touching_device(const char* cause, Range bytes, Access kind) {
    report_on_host(cause, [&](Record& record) {
        describe_access(record, arena.owner(bytes.begin), bytes, kind);
    });
    stop_program();
}

void check_host_free(const void* pointer) {
    if (arena.owner(pointer) == nullptr) return;
    report_host_touching_device("host-frees-device", bytes_at(pointer, 1), Access::write);
}

void check_host_access_to_arena(Range bytes, Access kind) {
    const std::lock_guard lock(runtime_mutex);
    Buffer* buffer = arena.owner(bytes.begin);
    if (buffer == nullptr || !buffer->host_may_touch()) {
        report_host_touching_device("host-touches-device", bytes, kind);
    }
    if (!buffer->holds(bytes.begin, bytes.size)) {
        report_on_host(buffer->freed ? "use-after-free" : "out-of-bounds",
                       [&](Record& record) { describe_access(record, buffer, bytes, kind); });
        return;
    }
    check_host_races(*buffer, bytes, kind);
    if (is_write(kind)) return buffer->mark_written(bytes.begin - buffer->bytes.begin, bytes.size);

    garbage_escapes(*buffer, bytes);
    const Range word = word_around(bytes, buffer->bytes);
    if (word.size != 0 &&
        buffer->never_written(buffer->shadow, word.begin - buffer->bytes.begin, word.size)) {
        report_on_host("never-written", [&](Record& record) {
            describe_access(record, buffer, bytes, kind);
            describe_written(record, *buffer, buffer->shadow);
        });
    }
}

void note_copy_to_host(Range host_bytes, const Buffer& source, std::size_t source_offset) {
    const auto replaced = [&](const SuspectCopy& old) {
        return old.host_bytes.overlaps(host_bytes);
    };
    suspect_copies.erase(std::remove_if(suspect_copies.begin(), suspect_copies.end(), replaced),
                         suspect_copies.end());
    if (!source.shadow.fully_written &&
        std::memchr(&source.shadow.written[source_offset], 0, host_bytes.size) != nullptr) {
        constexpr std::size_t most = 8;
        if (suspect_copies.size() == most) suspect_copies.pop_front();
        // A small copy must not cost as much as its large buffer.
        const bool whole = source.bytes.size <= 16 * (host_bytes.size + 4 * limits::kib);
        const Range offsets =
            whole ? Range{0, source.bytes.size} : Range{source_offset, host_bytes.size};
        suspect_copies.push_back(
            {host_bytes, source_offset, snapshot_of(source, offsets), whole, capture_stack()});
    }
    update_suspect_span();
}

bool check_library_read(const Buffer& buffer, Range bytes, const char* call) {
    if (buffer.shadow.fully_written) return true;
    const unsigned char* flags = &buffer.shadow.written[bytes.begin - buffer.bytes.begin];
    const std::size_t written = std::find(flags, flags + bytes.size, 0) - flags;
    if (written == bytes.size) return true;
    report_on_host("never-written", [&](Record& record) {
        const Range word{bytes.begin + written, std::min<std::size_t>(4, bytes.size - written)};
        describe_access(record.text("call", call), &buffer, word, Access::read);
        describe_written(record, buffer, buffer.shadow);
    });
    return false;
}

void check_host_read_of_copy(Range bytes) {
    const std::lock_guard lock(runtime_mutex);
    const auto copy =
        std::find_if(suspect_copies.begin(), suspect_copies.end(),
                     [&](const SuspectCopy& c) { return c.host_bytes.contains(bytes.begin); });
    if (copy == suspect_copies.end()) return;

    const std::size_t offset = bytes.begin - copy->host_bytes.begin + copy->source_offset;
    const Range word = word_around(bytes, copy->host_bytes);
    // If the bytes are no longer fresh, the host has written them itself since.
    if (word.size == 0 || copy->source.shadow.written[offset] != 0 ||
        !looks_fresh(word.begin, word.size)) {
        return;
    }
    report_on_host("never-written", [&](Record& record) {
        const Buffer& source = best_account_of(*copy);
        describe_access(record, &source, {source.bytes.begin + offset, bytes.size}, Access::read);
        describe_written(record.stack("copied_at", copy->copied_at), source, source.shadow);
    });
    suspect_copies.erase(copy);  // once is enough
    update_suspect_span();
}

}  // namespace warpbook::detail
