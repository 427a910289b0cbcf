#include "machine/arena.h"

#include <sys/mman.h>

#include <list>

#include "machine/image.h"
#include "machine/settings.h"

namespace warpbook::detail {
namespace {

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
constexpr int read_write = PROT_READ | PROT_WRITE;

// Each half of the arena hands out new addresses while it has any, and only then old ones.
struct Half {
    Range range;
    Range used;
    std::list<Buffer*> freed;
};

auto& device_half = *new Half;
auto& host_visible_half = *new Half;
bool device_is_open = false;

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

Range take_region(Half& half, std::size_t size) {
    if (size <= half.range.size - half.used.size) {
        half.used.size += size;
        return {half.used.end() - size, size};
    }
    const auto oldest = std::find_if(half.freed.begin(), half.freed.end(),
                                     [&](const Buffer* old) { return old->region.size >= size; });
    if (oldest == half.freed.end()) return {};
    const Range region = (*oldest)->region;
    delete *oldest;
    half.freed.erase(oldest);
    return region;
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
        device_half = {{begin, half}, {begin, 0}, {}};
        host_visible_half = {{begin + half, half}, {begin + half, 0}, {}};
        return;
    }
    stop_unsupported("running under a limit on address space (ulimit -v)");
}

Buffer* allocate(Space space, Buffer::Origin origin, std::size_t size) {
    const bool counted = origin == Buffer::Origin::runtime_api;
    if (counted && size > settings.memory_bytes - arena.bytes_in_use) return nullptr;

    auto buffer = std::make_unique<Buffer>();
    buffer->space = space;
    buffer->origin = origin;
    // After the end there is room for the overrun of a float buffer sized in elements, not bytes.
    const std::size_t before = whole_granules(std::max(size, 2 * Arena::granule));
    const std::size_t after = whole_granules(std::max(4 * size, 4 * Arena::granule));
    buffer->region = take_region(half_for(*buffer), before + after);
    if (buffer->region.size == 0) return nullptr;

    buffer->bytes = {buffer->region.begin + before, size};
    buffer->shadow = Shadow(size);
    buffer->allocated_at = capture_stack();
    std::fill_n(&arena.owners[(buffer->region.begin - arena.range.begin) / Arena::granule],
                buffer->region.size / Arena::granule, buffer.get());
    if (counted) arena.bytes_in_use += size;

    protect(buffer->region, protection_for(*buffer));
    const OpenDeviceMemory open(buffer.get());
    std::memset(start_of(buffer->bytes), fresh_byte, size);
    return buffer.release();
}

void release(Buffer& buffer) {
    buffer.freed = true;
    buffer.freed_at = capture_stack();
    buffer.shadow = Shadow();
    buffer.transfers = {};
    if (buffer.origin == Buffer::Origin::runtime_api) arena.bytes_in_use -= buffer.bytes.size;
    // Mapping afresh gives back the pages and their page tables.
    if (mmap(start_of(buffer.region), buffer.region.size, protection_for(buffer),
             anonymous | MAP_FIXED, -1, 0) == MAP_FAILED) {
        stop_unsupported("as many buffers as this");
    }
    half_for(buffer).freed.push_back(&buffer);
}

void release_allocations() {
    for (const Half* half : {&device_half, &host_visible_half}) {
        for (std::uintptr_t at = half->used.begin; at < half->used.end();) {
            Buffer& buffer = *arena.owner(at);
            if (!buffer.freed && buffer.origin == Buffer::Origin::runtime_api) release(buffer);
            at = buffer.region.end();
        }
    }
}

OpenDeviceMemory::OpenDeviceMemory() : everything_(true) {
    device_is_open = true;
    protect(device_half.used, read_write);
}

OpenDeviceMemory::OpenDeviceMemory(const Buffer* only) {
    if (only == nullptr || protection_for(*only) == read_write) return;
    opened_ = only->bytes;
    protect(opened_, read_write);
}

OpenDeviceMemory::~OpenDeviceMemory() {
    if (everything_) {
        device_is_open = false;
        opened_ = device_half.used;
    }
    if (opened_.size != 0) protect(opened_, PROT_NONE);
}

}  // namespace warpbook::detail
