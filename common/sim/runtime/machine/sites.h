// Numbers the places in the user's code that engines tell of, so that one fits in a stamp.
#pragma once

#include <cstdint>

namespace warpbook::detail {

using Site = std::uint32_t;  // 0 is nowhere
constexpr Site site_limit = 1U << 17;

// The tool turns `code_address` into a line. In one function, a lower address is an earlier place.
Site add_site(std::uint32_t code_address);
std::uint32_t address_of(Site site);

}  // namespace warpbook::detail
