// Counts faults, and writes each to the report the first time that it is made.
#pragma once

#include <cstdint>

#include "hook.h"
#include "report/record.h"

namespace warpbook::detail {

// One mistake, however many threads make it.
struct Fault {
    int id = 0;
    std::int64_t count = 0;
    std::int64_t withdrawn = 0;  // of those, the ones that later proved to be no mistake
    bool ignored = false;   // it gave the program an error code, which the program never looked at
    bool harmless = false;  // as far as is known, it has changed no result
};

// Counts one more occurrence. `place` tells this mistake from others with the same cause.
Fault& count_fault(const char* cause, std::uint64_t place);
const Fault* find_fault(const char* cause, std::uint64_t place);  // null if it has not occurred
std::uint64_t place_of(const CallStack& calls);

// Called once for each new fault. A breakpoint here stops in the thread at fault.
WARPBOOK_HOOK __attribute__((noinline)) void warpbook_found_fault();

// `describe(record)` adds the details, for the first occurrence only.
template <class Describe>
Fault& report(const char* cause, std::uint64_t place, const Describe& describe) {
    Fault& fault = count_fault(cause, place);
    if (fault.count == 1) {
        Record record("fault", Record::always);
        describe(record.number("id", fault.id).text("cause", cause));
        record.write();
        warpbook_found_fault();
    }
    return fault;
}

// Lets the tool tell apart two allocations on one line.
void note_allocating_call(const CallStack& calls);

void note_error_returned(const Fault& fault, const CallStack& calls);

// Writes how many there are so far, if any.
void report_left_out_launches();

// Writes that, and each fault's final count.
void finish_report();

}  // namespace warpbook::detail
