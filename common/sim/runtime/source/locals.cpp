#include "source/locals.h"

#include <atomic>
#include <unordered_map>
#include <utility>

#include "source/strands.h"

namespace warpbook::detail {
namespace {

// Huge as a float, a double or an index, like fresh device memory, but not to be confused with it.
constexpr std::array<unsigned char, 4> unset_pattern{0xcb, 0xd3, 0xc7, 0xcd};
constexpr std::size_t word = unset_pattern.size();

std::atomic<bool> host_left_a_record_unset = false;

unsigned char& byte_at(std::uintptr_t address) {
    return *reinterpret_cast<unsigned char*>(address);
}

void fill_with_pattern(Range bytes) {
    std::uintptr_t at = bytes.begin;
    for (; at % word == 0 && at + word <= bytes.end(); at += word) {
        std::memcpy(&byte_at(at), unset_pattern.data(), word);
    }
    for (; at < bytes.end(); ++at) byte_at(at) = unset_pattern[at % word];
}

bool holds_pattern(Range bytes) {
    for (std::uintptr_t at = bytes.begin; at < bytes.end(); ++at) {
        if (byte_at(at) != unset_pattern[at % word]) return false;
    }
    return true;
}

Range overlap(Range a, Range b) {
    const std::uintptr_t begin = std::max(a.begin, b.begin);
    return {begin, std::max(begin, std::min(a.end(), b.end())) - begin};
}

OwnVariable variable_at(const void* address, std::size_t bytes, const LocalType& type,
                        const char* name, unsigned facts, Frame caller) {
    OwnVariable variable{name, bytes_at(address, bytes), type.size};
    variable.declared_at = caller.return_address - 1;
    variable.is_record = type.kind == LocalType::record;
    variable.is_parameter = (facts & is_parameter) != 0;
    return variable;
}

}  // namespace

Locals& Locals::of_running_thread() {
    if (running->locals != nullptr) return *running->locals;
    static auto& by_fiber = *new std::unordered_map<const Fiber*, Locals>;
    Locals& locals = by_fiber[running->fiber];
    if (!locals.marks_) {
        constexpr std::size_t widest_number = 16;
        locals.stack_ = running->stack;
        locals.marks_ = make_zeroed<Mark>(locals.stack_.size + widest_number);
    }
    locals.watched_.clear();
    locals.carried = locals.sent = std::nullopt;
    locals.is_copying_ = locals.copied_unset_ = false;
    return *(running->locals = &locals);
}

bool Locals::has(Range bytes, Mark mark) const {
    return std::memchr(marks_at(bytes.begin), static_cast<int>(mark), bytes.size) != nullptr;
}

bool Locals::is_unset(Range bytes) const {
    const Mark* marks = marks_at(bytes.begin);
    return std::all_of(marks, marks + bytes.size, [](Mark mark) { return mark == Mark::unset; }) &&
           holds_pattern(bytes);
}

// Only a whole word of the pattern is too unlikely to be a value of the program's.
bool Locals::mark_copied_pattern(Range bytes) {
    bool found = false;
    for (std::uintptr_t at = (bytes.begin + word - 1) / word * word; at + word <= bytes.end();
         at += word) {
        if (!holds_pattern({at, word})) continue;
        mark({at, word}, Mark::unset);
        found = true;
    }
    return found;
}

void Locals::declare(const OwnVariable& variable, const LocalType& type, unsigned facts,
                     std::size_t fence, Frame caller) {
    const Range bytes = variable.bytes, extent{bytes.begin - fence, bytes.size + 2 * fence};
    // In a loop, the hook for a number's initialiser has already done the work.
    const bool was_hooked = (facts & (starts_as_copy | is_parameter)) == starts_as_copy &&
                            type.kind == LocalType::number && !carried;
    const Watched* before = was_hooked ? find(bytes.begin, caller) : nullptr;
    if (before != nullptr && before->variable.declared_at == variable.declared_at &&
        has(bytes, Mark::derived)) {
        return;
    }

    const auto is_dead = [&](const Watched& old) {
        return old.frame < caller.parent || old.extent.overlaps(extent);
    };
    watched_.erase(std::remove_if(watched_.begin(), watched_.end(), is_dead), watched_.end());
    Watched& watched = watched_.emplace_back(
        Watched{variable, type, facts, extent, caller.parent, caller.parent->return_address, {}});

    if (fence != 0) mark(extent, Mark::fence);
    if ((facts & starts_unset) != 0) {
        fill_with_pattern(bytes);
        return mark(bytes, Mark::unset);
    }
    mark(bytes, watched.when_set());
    if ((facts & starts_as_copy) == 0) return;
    const bool may_be_unset =
        type.kind == LocalType::record || copied_unset_ || (carried && (facts & is_parameter) != 0);
    if (may_be_unset && mark_copied_pattern(bytes)) {
        if (carried && type.kind == LocalType::number) take_carried(watched, bytes);
    } else if (carried && (facts & is_parameter) == 0) {
        take_carried(watched, bytes);
    }
}

// The variable there, unless its function has returned.
Locals::Watched* Locals::find(std::uintptr_t address, Frame caller) {
    for (Watched& watched : watched_) {
        if (!watched.extent.contains(address)) continue;
        const Frame* frame = caller.parent;
        while (frame < watched.frame && stack_.contains(bytes_at(frame, 0).begin)) {
            frame = frame->parent;
        }
        const bool lives =
            frame == watched.frame && frame->return_address == watched.frame_returns_to;
        return lives ? &watched : nullptr;
    }
    return nullptr;
}

void Locals::see(Range bytes, Access kind, Moved moved, Frame caller) {
    if (!stack_.contains(bytes.begin)) return;
    Watched* watched = find(bytes.begin, caller);
    if (watched == nullptr) return mark(overlap(bytes, stack_), Mark::none);

    const Range inside = overlap(bytes, watched->variable.bytes);
    if (inside.size != bytes.size && has(overlap(bytes, watched->extent), Mark::fence)) {
        on_own_overrun(*running->thread, watched->variable,
                       {bytes, kind, bytes.size, {site_of(caller)}});
    } else if (!is_write(kind)) {
        see_read(*watched, inside, moved, caller);
    }
    if (!is_write(kind)) return;
    if (carried && watched->when_set() == Mark::set) return take_carried(*watched, inside);
    mark(inside, watched->when_set());
}

bool Locals::reads_unset_number(const Watched& watched, Range bytes, Moved moved) const {
    const LocalType& type = watched.type;
    if (moved == Moved::bytes || bytes.size == 0 || !is_unset(bytes)) return false;
    if (type.kind == LocalType::number) return bytes.size <= type.size;

    // The compiler moves a small struct as if it were one number, or two.
    const bool moves_as_two = (watched.facts & is_passed_whole) != 0 && type.size == 16;
    if (moved == Moved::vector || bytes.size == type.size ||
        bytes.size > std::min<std::size_t>(type.alignment, 8) ||
        (moves_as_two && type.alignment >= 8)) {
        return false;
    }
    if (bytes.size >= word) return true;

    // GCC has no hook for `record = f()`, and a narrow member may match the pattern by chance.
    const std::uintptr_t start =
        bytes.begin - (bytes.begin - watched.variable.bytes.begin) % type.size;
    std::size_t intact = 0;
    for (std::uintptr_t at = start; at < start + type.size; ++at) {
        if (*marks_at(at) != Mark::unset) continue;
        if (!holds_pattern({at, 1})) return false;
        ++intact;
    }
    return intact >= word;
}

void Locals::see_read(const Watched& watched, Range bytes, Moved moved, Frame caller) {
    if (has(bytes, Mark::derived)) {
        if (!carried && moved != Moved::bytes) carried = watched.origin;
    } else if (is_copying_) {
        copied_unset_ |= has(bytes, Mark::unset);
    } else if (reads_unset_number(watched, bytes, moved)) {
        const UnsetRead read{watched.variable, bytes.begin - watched.variable.bytes.begin,
                             running->thread, site_of(caller)};
        if (watched.when_set() == Mark::none) {
            on_unset_use(*running->thread, read, read.site);
        } else if (!carried) {
            carried = read;
        }
    }
}

void Locals::take_carried(Watched& watched, Range bytes) {
    watched.origin = std::exchange(carried, std::nullopt).value_or(UnsetRead{});
    mark(bytes, Mark::derived);
}

void Locals::report_carried(Frame caller) {
    const UnsetRead read = std::exchange(carried, std::nullopt).value_or(UnsetRead{});
    on_unset_use(*running->thread, read, site_of(caller));
}

void Locals::end_copy(std::uintptr_t target) {
    is_copying_ = false;
    carried = std::nullopt;
    if (!std::exchange(copied_unset_, false)) return;
    for (const Watched& watched : watched_) {
        if (watched.variable.bytes.begin == target) mark_copied_pattern(watched.variable.bytes);
    }
}

bool Locals::see_alignment(Range bytes, Access kind, Frame caller) {
    const Watched* watched = stack_.contains(bytes.begin) ? find(bytes.begin, caller) : nullptr;
    if (watched == nullptr || watched->variable.alignment == 0) return true;
    const MemoryAccess access{bytes, kind, bytes.size, {site_of(caller)}};
    return on_own_wide_access(*running->thread, watched->variable, access);
}

void declare_local(const void* address, size_t bytes, const LocalType& type, const char* name,
                   unsigned facts) {
    const Frame caller = WARPBOOK_CALLER;
    if (type.kind == LocalType::object) return;
    if (running == nullptr) {
        if (type.kind != LocalType::record || (facts & starts_unset) == 0) return;
        fill_with_pattern(bytes_at(address, bytes));
        host_left_a_record_unset.store(true, std::memory_order_relaxed);
        return;
    }
    const bool nothing_is_unset = running->locals == nullptr && !host_left_a_record_unset;
    if ((facts & (starts_unset | is_near_shuffles)) == 0 && nothing_is_unset) return;
    if (!running->stack.contains(bytes_at(address, bytes).begin)) return;  // returned in place
    Locals::of_running_thread().declare(variable_at(address, bytes, type, name, facts, caller),
                                        type, facts, 0, caller);
}

void* fence_local(const void* address, size_t bytes, const LocalType& type, const char* name,
                  unsigned facts, size_t alignment, void* room, size_t room_bytes) {
    const Frame caller = WARPBOOK_CALLER;
    void* home = const_cast<void*>(address);
    if (running == nullptr || type.kind == LocalType::object) return home;
    const bool has_room = room_bytes > bytes && alignment <= fence_bytes;
    if (has_room) {
        const std::uintptr_t earliest = bytes_at(room, room_bytes).begin + fence_bytes;
        home = &byte_at((earliest + fence_bytes - 1) / fence_bytes * fence_bytes);
        if ((facts & starts_unset) == 0) std::memcpy(home, address, bytes);
    }
    OwnVariable variable = variable_at(home, bytes, type, name, facts, caller);
    variable.alignment = alignment;
    Locals::of_running_thread().declare(variable, type, facts, has_room ? fence_bytes : 0, caller);
    return home;
}

void begin_copy() {
    if (Locals* locals = watched_locals()) locals->begin_copy();
}

void end_copy(const void* target) {
    if (Locals* locals = watched_locals()) locals->end_copy(bytes_at(target, 0).begin);
}

long long checked_index(long long index, size_t length, bool may_be_end, const void* owner,
                        const char* array) {
    if (static_cast<size_t>(index) < length + may_be_end || length == 0) return index;
    if (running == nullptr || !running->stack.contains(bytes_at(owner, 0).begin)) return index;
    on_bad_index(*running->thread, {array, index, length}, site_of(WARPBOOK_CALLER));
    return 0;
}

}  // namespace warpbook::detail
