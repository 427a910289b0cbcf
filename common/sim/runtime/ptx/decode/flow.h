// Puts a function's stretches of code in an order in which lanes that have split meet again as soon
// as they can. Every branch in it leads forwards, and a loop goes round only at its very end.
#pragma once

#include "ptx/syntax/module.h"

namespace warpbook::detail::ptx {

// What `name` means within a function, or null. A register's number goes to `index`.
const Declaration* look_up(const Function& function, unsigned scope, std::string_view name,
                           unsigned* index = nullptr);

inline std::string_view name_of(const Statement& statement) {
    return statement.opcode.substr(0, statement.opcode.find('.', 1));
}

// Statements that are entered only at the first, and left only at the last.
struct Passage {
    std::size_t begin = 0, end = 0;
    std::vector<unsigned> targets;  // of the branch at its end, if it has one
    bool falls_through = true;      // to the next passage as written
};

struct Flow {
    struct Stage {
        unsigned passage;
        bool is_loops_end;  // and `passage` is where the loop begins
    };

    explicit Flow(const Function& function);

    std::vector<Passage> passages;  // as written, and then an empty one for the closing brace
    std::vector<Stage> order;       // without those that cannot be reached
};

}  // namespace warpbook::detail::ptx
