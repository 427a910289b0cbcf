// Decodes one function.
#pragma once

#include "ptx/decode/decoder.h"

namespace warpbook::detail::ptx {

// A statement that cannot be decoded becomes an op that stops the program, if a thread gets there.
void decode_routine(const KernelLayout& kernel_layout, const Function& function, Routine& routine);

}  // namespace warpbook::detail::ptx
