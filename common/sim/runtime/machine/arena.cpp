#include "machine/arena.h"

#include <sys/mman.h>
#include <unistd.h>

#include <unordered_set>
#include <utility>

#include "machine/image.h"
#include "machine/settings.h"
#include "report/faults.h"

namespace warpbook::detail {
namespace {

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
constexpr int read_write = PROT_READ | PROT_WRITE;

// Each half of the arena hands out its addresses in a circle, so the oldest are the first reused.
struct Half {
    Range range;
    Range used;
    std::uintptr_t next = 0;
};

Half device_half, host_visible_half;
auto& allocations = *new std::unordered_set<Buffer*>;  // the live ones of the runtime API
bool device_is_open = false;

// Closing device memory takes time for each of its pages, however few of them a launch used. So it
// is paid for from a credit that work earns, and between many small launches it may stay open.
constexpr std::size_t page_bytes = 4 * limits::kib;
constexpr std::size_t pages_a_launch = 32, pages_a_thread = 1, pages_a_region = 16;
std::size_t credit_in_pages = std::size_t{1} << 20;
std::size_t live_device_bytes = 0, device_regions = 0;

void* start_of(Range range) { return reinterpret_cast<void*>(range.begin); }
void protect(Range range, int protection) { mprotect(start_of(range), range.size, protection); }

std::size_t whole_granules(std::size_t size) {
    return (size + Arena::granule - 1) / Arena::granule * Arena::granule;
}

Half& half_for(const Buffer& buffer) {
    return buffer.host_may_touch() ? host_visible_half : device_half;
}

int protection_for(const Buffer& buffer) {
    return buffer.host_may_touch() || device_is_open ? read_write : PROT_NONE;
}

void set_owner(Range region, Buffer* buffer) {
    std::fill_n(&arena.owners[(region.begin - arena.range.begin) / Arena::granule],
                region.size / Arena::granule, buffer);
}

// The first buffer with a part in `range` that has been freed, or that has not. Null if none.
Buffer* first_buffer_in(Range range, bool freed) {
    for (std::uintptr_t at = range.begin; at < range.end();) {
        Buffer* buffer = arena.owner(at);
        if (buffer != nullptr && buffer->freed == freed) return buffer;
        at = buffer != nullptr ? buffer->region.end() : at + Arena::granule;
    }
    return nullptr;
}

Range find_room(Range within, std::size_t size) {
    for (Range room{within.begin, size}; size <= within.end() - room.begin;) {
        const Buffer* obstacle = first_buffer_in(room, false);
        if (obstacle == nullptr) return room;
        room.begin = obstacle->region.end();
    }
    return {};
}

Range take_region(Half& half, std::size_t size) {
    Range region = find_room({half.next, half.range.end() - half.next}, size);
    if (region.size == 0) region = find_room(half.range, size);
    if (region.size == 0) return {};
    while (const Buffer* old = first_buffer_in(region, true)) {
        set_owner(old->region, nullptr);
        if (!old->host_may_touch()) --device_regions;
        delete old;
    }
    half.next = region.end();
    half.used.size = std::max(half.used.size, half.next - half.used.begin);
    return region;
}

// Parts of a mapping join up again only if they descend from one that had a page. Otherwise each
// buffer would stay a mapping of its own, and a process may have only 65,530.
void touch_once(Range range) {
    const Range first{range.begin, Arena::granule};
    protect(first, read_write);
    *static_cast<volatile char*>(start_of(first)) = 0;
    protect(first, PROT_NONE);
}

void close_if_affordable() {
    const std::size_t cost = live_device_bytes / page_bytes + device_regions * pages_a_region;
    if (!device_is_open || cost > credit_in_pages) return;
    credit_in_pages -= cost;
    device_is_open = false;
    protect(device_half.used, PROT_NONE);
}

}  // namespace

void reserve_arena() {
    // An unsigned index that wrapped below zero is gigabytes out; most such still land inside.
    for (std::size_t size = std::size_t{1} << 38; size >= std::size_t{1} << 28; size /= 2) {
        void* memory = mmap(nullptr, size, PROT_NONE, anonymous, -1, 0);
        if (memory == MAP_FAILED) continue;
        const std::uintptr_t begin = whole_granules(reinterpret_cast<std::uintptr_t>(memory));
        const std::size_t half = size / 2 - Arena::granule;
        arena.range = {begin, 2 * half};
        arena.owners = static_cast<Buffer**>(std::calloc(size / Arena::granule, sizeof(Buffer*)));
        device_half = {{begin, half}, {begin, 0}, begin};
        host_visible_half = {{begin + half, half}, {begin + half, 0}, begin + half};
        touch_once(arena.range);
        return;
    }
    stop_unsupported("running under a limit on address space (ulimit -v)");
}

Buffer* allocate(Space space, Buffer::Origin origin, std::size_t size) {
    const bool counted = origin == Buffer::Origin::runtime_api;
    if (counted && size > settings.memory_bytes - arena.bytes_in_use) return nullptr;

    if (counted) note_allocating_call(capture_stack());
    auto buffer = std::make_unique<Buffer>();
    buffer->space = space;
    buffer->origin = origin;
    // After the end there is room for the overrun of a float buffer sized in elements, not bytes.
    const std::size_t before = whole_granules(std::max(size, 2 * Arena::granule));
    const std::size_t after = whole_granules(std::max(4 * size, 4 * Arena::granule));
    buffer->region = take_region(half_for(*buffer), before + after);
    if (buffer->region.size == 0) return nullptr;

    buffer->bytes = {buffer->region.begin + before, size};
    buffer->allocated_at = capture_stack();
    set_owner(buffer->region, buffer.get());
    if (!buffer->host_may_touch()) ++device_regions;
    renew(*buffer);
    return buffer.release();
}

void renew(Buffer& buffer) {
    buffer.freed = false;
    buffer.shadow = Shadow(buffer.bytes.size);
    if (buffer.origin == Buffer::Origin::runtime_api) {
        arena.bytes_in_use += buffer.bytes.size;
        allocations.insert(&buffer);
    }
    if (!buffer.host_may_touch()) live_device_bytes += buffer.bytes.size;
    if (protection_for(buffer) == read_write) protect(buffer.region, read_write);
    const OpenBytes open(&buffer, buffer.bytes);
    make_fresh(buffer.bytes);
}

void release(Buffer& buffer) {
    buffer.freed = true;
    buffer.freed_at = capture_stack();
    buffer.shadow = Shadow();
    buffer.transfers = {};
    if (allocations.erase(&buffer) != 0) arena.bytes_in_use -= buffer.bytes.size;
    if (!buffer.host_may_touch()) live_device_bytes -= buffer.bytes.size;
    // Mapping afresh gives back the pages and their page tables.
    if (mmap(start_of(buffer.region), buffer.region.size, protection_for(buffer),
             anonymous | MAP_FIXED, -1, 0) == MAP_FAILED) {
        stop_unsupported("as many buffers as this");
    }
}

void release_allocations() {
    while (!allocations.empty()) release(**allocations.begin());
}

OpenDeviceMemory::OpenDeviceMemory(std::uint64_t threads) {
    credit_in_pages += pages_a_launch + pages_a_thread * threads;
    if (!std::exchange(device_is_open, true)) protect(device_half.used, read_write);
}

OpenDeviceMemory::~OpenDeviceMemory() { close_if_affordable(); }

OpenBytes::OpenBytes(const Buffer* owner, Range bytes) {
    if (owner == nullptr || protection_for(*owner) == read_write) return;
    const std::uintptr_t first_page = bytes.begin - bytes.begin % getpagesize();
    opened_ = {first_page, bytes.end() - first_page};
    protect(opened_, read_write);
}

OpenBytes::~OpenBytes() {
    if (opened_.size != 0) protect(opened_, PROT_NONE);
}

}  // namespace warpbook::detail
