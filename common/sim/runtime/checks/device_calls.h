// A kernel's calls of free, assert and clock.
#pragma once

#include "machine/block.h"

namespace warpbook::detail {

// False if the launch has failed.
bool check_device_free(const Thread& thread, const void* pointer);

void report_trap(const Thread& thread, cudaError_t code, const char* condition);
void report_clock_read(const Thread& thread);

}  // namespace warpbook::detail
