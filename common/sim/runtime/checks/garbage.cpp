#include "checks/garbage.h"

#include <set>
#include <utility>

#include "machine/arena.h"

namespace warpbook::detail {
namespace {

// Tells which read some garbage came from. In Shadow::written it stands in for the 1.
using Mark = unsigned char;
constexpr Mark clean = 0, first_mark = 2;
constexpr std::size_t most_origins = 256 - first_mark;

struct Origin {
    Fault* read;
    Mark family;  // origins whose garbage has mixed share one fate
    bool matters = false;
};

auto& origins = *new std::vector<Origin>;
auto& marked_buffers = *new std::set<std::uintptr_t>;
auto& carriers = *new std::set<std::pair<Mark, Site>>;

Origin& origin_of(Mark mark) { return origins[mark - first_mark]; }

Mark mark_of(const Thread& thread) {
    const std::vector<Mark>& marks = thread.block->garbage;
    return marks.empty() ? clean : marks[thread.rank];
}

void condemn(Mark mark) {
    if (mark < first_mark || origin_of(mark).matters) return;
    garbage_is_about = false;
    for (Origin& origin : origins) {
        origin.matters |= origin.family == origin_of(mark).family;
        garbage_is_about |= !origin.matters;
    }
}

void give_mark(const Thread& thread, Mark mark) {
    if (mark < first_mark || origin_of(mark).matters) return;
    thread.block->garbage.resize(thread.block->size);
    const Mark old = std::exchange(thread.block->garbage[thread.rank], mark);
    if (old == clean || old == mark || origin_of(old).matters) return;
    const Mark joining = origin_of(old).family, family = origin_of(mark).family;
    for (Origin& origin : origins) {
        if (origin.family == joining) origin.family = family;
    }
}

// The tool looks whether the code there branches on the value, which no event would show.
void note_carrier(const Thread& thread, const Buffer& buffer, Mark mark, Site site) {
    if (!carriers.emplace(mark, site).second) return;
    const CallStack calls = thread.block->launch->engine.calls_of(thread);
    Record("garbage-read")
        .number("id", origin_of(mark).read->id)
        .text("name", buffer.name)
        .stack("stack", calls)
        .write();
}

}  // namespace

void begin_garbage(const Thread& thread, Fault& unwritten_read) {
    const auto known = std::find_if(origins.begin(), origins.end(),
                                    [&](const Origin& o) { return o.read == &unwritten_read; });
    const auto number = static_cast<std::size_t>(known - origins.begin());
    if (number == most_origins) return;  // not followed, so never found harmless
    const auto mark = static_cast<Mark>(first_mark + number);
    if (known == origins.end()) {
        origins.push_back({&unwritten_read, mark});
        garbage_is_about = true;
    }
    give_mark(thread, mark);
}

void follow_garbage(const Thread& thread, Buffer& buffer, MemoryAccess access) {
    Shadow& shadow = thread.block->shadow_of(buffer);
    unsigned char* const flags = &shadow.written[access.bytes.begin - buffer.bytes.begin];
    if (!is_write(access.kind)) {
        if (shadow.fully_written) return;
        for (std::size_t i = 0; i < access.bytes.size; ++i) {
            if (flags[i] < first_mark || (i > 0 && flags[i] == flags[i - 1])) continue;
            give_mark(thread, flags[i]);
            note_carrier(thread, buffer, flags[i], access.place.site);
        }
    } else if (const Mark mark = mark_of(thread); mark != clean) {
        if (std::exchange(shadow.fully_written, false)) {
            std::memset(shadow.written.get(), 1, buffer.bytes.size);
        }
        std::memset(flags, mark, access.bytes.size);
        if (buffer.space != Space::shared) marked_buffers.insert(buffer.bytes.begin);
    }
}

void pass_garbage(const Thread& from, const Thread& to) { give_mark(to, mark_of(from)); }

void pool_garbage(Block& block, unsigned warp, unsigned lanes) {
    const Thread& first = block.thread(warp, __builtin_ctz(lanes));
    for_each_lane(lanes, [&](unsigned lane) { pass_garbage(block.thread(warp, lane), first); });
    for_each_lane(lanes, [&](unsigned lane) { pass_garbage(first, block.thread(warp, lane)); });
}

void garbage_escapes(const Thread& thread) { condemn(mark_of(thread)); }

void garbage_escapes(const Buffer& buffer, Range bytes) {
    if (!garbage_is_about || buffer.shadow.fully_written) return;
    const unsigned char* flags = &buffer.shadow.written[bytes.begin - buffer.bytes.begin];
    std::for_each(flags, flags + bytes.size, condemn);
}

void judge_garbage() {
    for (const std::uintptr_t address : marked_buffers) {
        const Buffer* buffer = arena.owner(address);
        if (buffer != nullptr && !buffer->freed) garbage_escapes(*buffer, buffer->bytes);
    }
    for (const Origin& origin : origins) origin.read->harmless = !origin.matters;
}

}  // namespace warpbook::detail
