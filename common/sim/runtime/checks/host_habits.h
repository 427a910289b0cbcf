// What works in host code, but fails on a GPU or means something else there.
#pragma once

#include "machine/block.h"

namespace warpbook::detail {

enum class HostCode : std::uint8_t { pointer, vtable };

// This fails the launch.
void report_host_code_call(const Thread& thread, HostCode through, Site site);

void report_wide_shift(const Thread& thread, std::int64_t count, unsigned width, Site site);
void report_cast_overflow(const Thread& thread, const char* type, Site site);

void check_printf_sizes(const Thread& thread, const char* format, Site site);

}  // namespace warpbook::detail
