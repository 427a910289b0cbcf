// Device variables, from the runtime's side.
#pragma once

#include "machine/buffer.h"

namespace warpbook::detail {

// A __shared__ variable that lies `start` bytes into its block's shared memory.
Buffer& place_shared(const char* name, std::size_t bytes, Layout layout, std::size_t alignment,
                     std::size_t start);

void resize_dynamic_shared(std::size_t bytes);

// In a program that nvcc built, host code names a variable by the address of a stand-in for it.
void add_stand_in(const void* stand_in, Buffer& variable);

// Gives each its first value again.
void reset_variables();

// The variable that host code means by `symbol`, or null.
Buffer* find_variable(const void* symbol);

// In host code, `&variable` is not the variable's address on a GPU, though here it may be.
bool is_host_view_of_variable(const void* pointer);

}  // namespace warpbook::detail
