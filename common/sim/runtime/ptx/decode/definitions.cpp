#include "ptx/decode/definitions.h"

namespace warpbook::detail::ptx {
namespace {

auto& instruction_table() {
    static auto& table = *new std::map<std::pair<std::string_view, For>, Definition>;
    return table;
}

auto& builtin_table() {
    static auto& table = *new std::map<std::string_view, Builtin>;
    return table;
}

}  // namespace

void define(For types, std::initializer_list<Definition> definitions) {
    for (const Definition& definition : definitions) {
        instruction_table()[{definition.name, types}] = definition;
    }
}

void decode_statement(Decoder& d) {
    if (!d.statement.problem.empty()) throw BadPtx(d.statement.problem);
    const auto& table = instruction_table();
    const bool is_whole = d.last_type && (d.last_type->is_whole_number() || d.last_type == pred);
    auto found = table.find({name_of(d.statement), is_whole ? For::whole_numbers : For::reals});
    if (found == table.end()) found = table.find({name_of(d.statement), For::any_type});
    if (found == table.end()) d.refuse();
    found->second.decode(d);
    d.finish();
}

Slot Call::argument(Decoder& d, std::size_t number, unsigned bytes) const {
    if (number >= arguments.size() || arguments[number].size < bytes) d.refuse();
    return arguments[number].slot();
}

Slot Call::result(Decoder& d, unsigned bytes) const {
    return returned.size >= bytes ? returned.slot() : d.scratch(words_for(bytes));
}

Builtins::Builtins(std::initializer_list<Builtin> builtins) {
    for (const Builtin& builtin : builtins) builtin_table()[builtin.name] = builtin;
}

const Builtin* find_builtin(std::string_view name) {
    const auto found = builtin_table().find(name);
    return found != builtin_table().end() ? &found->second : nullptr;
}

}  // namespace warpbook::detail::ptx
