// Ends a program that cannot go on.
#pragma once

#include "report/record.h"

namespace warpbook::detail {

// Any layer may have to stop, but only the upper ones know where the program is and what they have
// yet to write. They fill this in when the process starts.
struct LastWords {
    void (*describe_place)(Record& record) = [](Record&) {};
    void (*write_unfinished)() = [] {};
};
inline LastWords last_words;

// Both keep what the program has printed.
[[noreturn]] void stop_program();
[[noreturn]] void stop_unsupported(const char* feature);

}  // namespace warpbook::detail
