// Device variables, from the runtime's side.
#pragma once

#include "machine/buffer.h"

namespace warpbook::detail {

void resize_dynamic_shared(std::size_t bytes);

// Gives each its first value again.
void reset_variables();

// The variable that starts at `symbol`, or null.
Buffer* find_variable(const void* symbol);

// In host code, `&variable` is not the variable's address on a GPU, though here it is.
bool is_host_view_of_variable(const void* pointer);

}  // namespace warpbook::detail
