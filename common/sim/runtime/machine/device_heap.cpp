#include "machine/device_heap.h"

#include "machine/arena.h"

namespace warpbook::detail {
namespace {

std::size_t heap_in_use = 0;

}  // namespace

void* device_malloc(std::size_t size) {
    if (size > device_heap_limit || heap_in_use > device_heap_limit - size) return nullptr;
    const Buffer* buffer = allocate(Space::global, Buffer::Origin::device_heap, size);
    if (buffer == nullptr) return nullptr;
    heap_in_use += size;
    return reinterpret_cast<void*>(buffer->bytes.begin);
}

void device_free(Buffer& buffer) {
    heap_in_use -= buffer.bytes.size;
    release(buffer);
}

}  // namespace warpbook::detail
