// malloc and free inside kernels.
#pragma once

#include <cstddef>

#include "machine/buffer.h"
#include "machine/device_limits.h"

namespace warpbook::detail {

constexpr std::size_t first_heap_limit = 8 * limits::mib;
inline std::size_t device_heap_limit = first_heap_limit;

// Null once the heap is full, as on a GPU.
void* device_malloc(std::size_t size);
void device_free(Buffer& buffer);

}  // namespace warpbook::detail
