// What a thread has learnt from atomics and volatile reads. checks/ordering and checks/locks keep
// it.
#pragma once

#include <array>
#include <cstdint>

#include "machine/stamp.h"

namespace warpbook::detail {

// How far a fence or an atomic reaches.
enum Scope : std::uint8_t { block_scope, device_scope };
using TimeByScope = std::array<Time, 2>;

// The first eight bytes at an atomic's address, before it and after.
struct AtomicResult {
    bool changed() const { return before != after; }

    std::uint64_t before, after;
    bool replaces;  // atomicExch and atomicCAS do; the others compute from the old value
};

// One thread's time with a lock.
struct Tenure {
    std::uintptr_t lock = 0;
    std::uint64_t free_value = 0;
    bool by_ticket = false;
    Time saw_free = 0, begin = 0, end = 0;
    TimeByScope fenced{};  // the first fence since `begin`, or 0
};

struct Handover {
    // Each is the time of a release. The thread knows of that one and of all before it.
    Time heard = 0;          // in any way. That is enough for its atomics
    Time signalled = 0;      // through a flag. That is enough for all but its plain reads
    TimeByScope acquired{};  // with a fence since, or through a counter. That is enough for all
    Time relayed = 0;        // before its last fence for the whole device

    std::uintptr_t last_atomic_address = 0;
    bool has_ticket = false;
    Tenure tenure;
};

}  // namespace warpbook::detail
