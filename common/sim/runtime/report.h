// The report file: one JSON object a line, holding facts and code addresses. The `warpbook` tool
// turns the addresses into source lines and the facts into sentences.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "hook.h"
#include "image.h"

namespace warpbook::detail {

// Allocates nothing, so that it still works after a crash inside malloc.
class Record {
  public:
    explicit Record(const char* type);

    Record& number(const char* key, std::int64_t value);
    Record& text(const char* key, const char* value);
    Record& list(const char* key, std::initializer_list<std::int64_t> values);
    Record& list(const char* key, const std::int64_t* values, std::size_t count);
    Record& stack(const char* key, const CallStack& calls);
    Record& open(const char* key);
    Record& close();
    void write();

  private:
    __attribute__((format(printf, 2, 3))) void append(const char* format, ...);
    void begin_field(const char* key);

    std::array<char, 8192> line_;
    std::size_t length_ = 0;
};

// One mistake, however many threads make it.
struct Fault {
    int id = 0;
    std::int64_t count = 0;
    bool ignored = false;  // it gave the program an error code, which the program never looked at
};

// Counts one more occurrence. `place` tells this mistake from others with the same cause.
Fault& count_fault(const char* cause, std::uint64_t place);
std::size_t distinct_faults();
std::uint64_t place_of(const CallStack& calls);

// Called once for each new fault. A breakpoint here stops in the thread at fault.
WARPBOOK_HOOK __attribute__((noinline)) void warpbook_found_fault();

// `describe(record)` adds the details, for the first occurrence only.
template <class Describe>
Fault& report(const char* cause, std::uint64_t place, const Describe& describe) {
    Fault& fault = count_fault(cause, place);
    if (fault.count == 1) {
        Record record("fault");
        describe(record.number("id", fault.id).text("cause", cause));
        record.write();
        warpbook_found_fault();
    }
    return fault;
}

// Writes each fault's final count.
void finish_report();

// Ends the program at once, keeping what it has printed.
[[noreturn]] void stop_program();
[[noreturn]] void stop_unsupported(const char* feature);

}  // namespace warpbook::detail
