// Operands such as {a, b, c, d}, whose elements lie one after another in memory or in a wider
// register.
#pragma once

#include "ptx/decode/decoder.h"

namespace warpbook::detail::ptx {

// Gives the words that hold all of the operand's elements, each of `type`.
Slot joined(Decoder& d, const Term& operand, Type type);

// `words` must not be one of the operand's registers, unless it has only one.
void split_into(Decoder& d, const Term& operand, Type type, Slot words);

// The number of elements that .v2 and its kin ask for, which `operand` must have.
unsigned take_length(Decoder& d, const Term& operand);

}  // namespace warpbook::detail::ptx
