// A PTX module as it is written. The views point into its text, which must outlive it.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ptx/syntax/type.h"

namespace warpbook::detail::ptx {

// PTX that is malformed, or that the engine does not know. The text names what it is.
struct BadPtx : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A place in the CUDA source, from a .loc directive. Number 0 is nowhere.
struct SourceLine {
    unsigned file = 0, line = 0, column = 0;
    unsigned inlined_at = 0;  // the number of another SourceLine
};

struct Term {
    enum class Form : std::uint8_t {
        name,     // a register or a symbol, plus `number`
        integer,  // `number`
        real32,   // `number` has its bits
        real64,
        vector,   // {a, b}
        list,     // (a, b)
        address,  // [a] or [a, b]
        pair,     // a|b
    };

    Form form = Form::name;
    bool is_negated = false;
    std::string_view name;
    std::uint64_t number = 0;
    std::vector<Term> parts;
};

struct Statement {
    std::string_view opcode;  // with its modifiers, as in "add.s32"
    std::vector<Term> operands;
    std::string_view guard;  // the predicate after @, if any
    bool guard_is_negated = false;
    unsigned scope = 0, source_line = 0;
    std::string problem;  // why it could not be read, which matters only if a thread gets here
};

// An address among a variable's first values.
struct Relocation {
    std::size_t offset;
    std::string_view symbol;
    std::uint64_t addend;
};

struct Declaration {
    enum class Space : std::uint8_t { reg, param, local, shared, global, constant, label };

    Space space = Space::reg;
    std::string_view name;
    Type type;
    std::size_t bytes = 0, alignment = 1;
    unsigned registers = 0;     // %r<8> declares %r0 to %r7
    std::size_t statement = 0;  // the one that a label stands before
    bool is_extern = false, is_managed = false;
    std::vector<unsigned char> initial;  // the rest is zero
    std::vector<Relocation> relocations;
};

// What lies between a pair of braces. Scope 0 holds a function's parameters and its body.
struct NameScope {
    unsigned parent = 0;
    std::unordered_map<std::string_view, const Declaration*> names;
};

struct Module;

struct Function {
    const Module* module = nullptr;
    std::string_view name;
    bool is_kernel = false, has_body = false;
    std::vector<const Declaration*> parameters, results;
    std::uint64_t max_threads = 0;           // 0 if it does not say
    std::array<unsigned, 3> cluster_size{};  // likewise
    std::deque<Declaration> declarations;
    std::vector<NameScope> scopes;
    std::vector<Statement> statements;
    std::vector<std::size_t>
        rolled_loops;  // the statements that a .pragma "nounroll" stands before
};

struct Module {
    std::map<std::string_view, Declaration> variables;
    std::map<std::string_view, Function> functions;
    std::map<std::string_view, std::string_view> aliases;
    std::map<unsigned, std::string> files;
    std::vector<SourceLine> source_lines{{}};
};

// Throws BadPtx, unless the fault lies within one instruction.
void parse(std::string_view text, Module& module);

}  // namespace warpbook::detail::ptx
