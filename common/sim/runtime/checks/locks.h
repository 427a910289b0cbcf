// Recognises locks, to hold them to a stricter rule than flags: what two threads do under one lock
// needs a fence after each takes it and a fence before each gives it up, even if it is volatile.
// That does not depend on which of them happened to get the lock first.
#pragma once

#include "machine/block.h"

namespace warpbook::detail {

// A compare-and-swap that succeeds, or an exchange that finds zero.
bool takes_lock(Access kind, AtomicResult result);

void forget_locks();

// An atomic or volatile read, which may be the wait for a ticket's turn.
void note_poll(Thread& thread, std::uintptr_t address);
void note_change(Thread& thread, std::uintptr_t address, Access kind, AtomicResult result);
void note_flag_store(Thread& thread, std::uintptr_t address);
void note_fence(Thread& thread, Scope scope);

// The tenure in which `earlier` was made, if `thread` has since taken the same lock; or null.
WARPBOOK_RARE const Tenure* earlier_tenure(Stamp earlier, const Thread& thread,
                                           std::uintptr_t address);

// Whether an access at `time` came before its thread had a fence in this tenure.
inline bool precedes_fence(const Tenure& tenure, Time time, Scope scope) {
    return tenure.fenced[scope] == 0 || time < tenure.fenced[scope];
}

}  // namespace warpbook::detail
