// One of a thread's own variables, as an engine that can see them tells of it.
#pragma once

#include "machine/range.h"
#include "machine/sites.h"

namespace warpbook::detail {

struct Thread;

struct OwnVariable {
    const char* name = "";
    Range bytes;
    std::size_t element_bytes = 0;
    std::size_t alignment = 0;  // as declared, if known
    std::uint32_t declared_at = 0;
    bool is_record = false, is_parameter = false;
};

// A read of a variable, or of a part of one, that was never given a value.
struct UnsetRead {
    OwnVariable variable;
    std::size_t offset = 0;
    const Thread* reader = nullptr;
    Site site = 0;
};

struct BadIndex {
    const char* array;  // as the program spells it
    std::int64_t index;
    std::size_t length;
};

}  // namespace warpbook::detail
