// What can be known about ordinary host memory.
#pragma once

#include "machine/range.h"

namespace warpbook::detail {

bool is_mapped(std::uintptr_t address);

// Ranges that cudaHostRegister has opened to kernels. Both return false if the call is wrong.
bool register_host_range(Range range);
bool unregister_host_range(std::uintptr_t begin);
void unregister_host_ranges();
bool is_registered(Range bytes);

// Remembers the program's heap blocks, as far as a small table can, to see a copy overrun one.
void note_host_allocation(const void* pointer, std::size_t size);
void forget_host_allocation(const void* pointer);

// The global variable that holds `address`, or the heap block that starts there. May be empty.
Range host_object_at(std::uintptr_t address);

}  // namespace warpbook::detail
