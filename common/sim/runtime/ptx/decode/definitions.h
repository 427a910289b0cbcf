// The instructions and library functions that the engine knows. Each file in instructions/ adds its
// own when the runtime is loaded.
#pragma once

#include "ptx/decode/decoder.h"

namespace warpbook::detail::ptx {

struct Definition {
    std::string_view name;
    void (*decode)(Decoder& d);
};

// Several files may define one name, each for other types. These go by an opcode's last type.
enum class For : std::uint8_t { any_type, whole_numbers, reals };

void define(For types, std::initializer_list<Definition> definitions);

template <For Types>
struct Instructions {
    Instructions(std::initializer_list<Definition> definitions) { define(Types, definitions); }
};

void decode_statement(Decoder& d);

// The operands of a call.
struct Call {
    // Each refuses the statement if the call has no such thing.
    Slot argument(Decoder& d, std::size_t number, unsigned bytes = 4) const;
    Slot result(Decoder& d, unsigned bytes = 4) const;

    std::vector<OwnBytes> arguments;
    OwnBytes returned;
};

// A function that the engine carries out itself, whether or not the program has a body for it.
struct Builtin {
    std::string_view name;
    void (*decode)(Decoder& d, const Call& call);
};

struct Builtins {
    Builtins(std::initializer_list<Builtin> builtins);
};

const Builtin* find_builtin(std::string_view name);

}  // namespace warpbook::detail::ptx
