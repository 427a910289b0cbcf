// Faults in what is a thread's own: its variables and its stack.
#pragma once

#include "machine/access.h"
#include "machine/block.h"
#include "machine/own_variable.h"

namespace warpbook::detail {

void report_unset_use(const Thread& user, const UnsetRead& read, Site site);
void report_bad_index(const Thread& thread, const BadIndex& index, Site site);
void report_own_overrun(const Thread& thread, const OwnVariable& array, const MemoryAccess& access);

// These are false if the launch has failed.
bool check_own_alignment(const Thread& thread, const OwnVariable& array,
                         const MemoryAccess& access);
bool report_deep_recursion(const Thread& thread, bool may_become_loop, Site site);

}  // namespace warpbook::detail
