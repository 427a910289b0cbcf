// Here the host and the device share one copy of each function, where a GPU has its own. So this
// keeps track of which side made a pointer to code.
#pragma once

#include "source/frames.h"

namespace warpbook::detail {

// A constructor has stored this table of virtual functions in its object.
void note_vtable(std::uintptr_t table);

// Fails the launch if `address` lies in a table that only the host's constructors have stored.
void check_vtable(std::uintptr_t address, Frame caller);

}  // namespace warpbook::detail
