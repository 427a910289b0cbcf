#include "device_heap.h"

#include "arena.h"
#include "describe.h"
#include "scheduler.h"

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

void device_free(void* pointer) {
    if (pointer == nullptr) return;
    Buffer* buffer = arena.owner(pointer);
    if (buffer == nullptr || buffer->freed || buffer->origin != Buffer::Origin::device_heap ||
        buffer->bytes.begin != reinterpret_cast<std::uintptr_t>(pointer)) {
        report("bad-device-free", place_of(capture_stack()), describe_here);
        abort_launch(cudaErrorLaunchFailure);
    }
    heap_in_use -= buffer->bytes.size;
    release(*buffer);
}

}  // namespace warpbook::detail
