#include "ptx/decode/decoder.h"

#include <ranges>

#include "ptx/decode/symbols.h"

namespace warpbook::detail::ptx {

Decoder::Decoder(const KernelLayout& kernel_layout, const FrameLayout& layout, Routine& routine,
                 const Statement& statement)
    : Emitter(routine, layout.scratch_start),
      kernel(kernel_layout.kernel),
      layout(layout),
      statement(statement),
      kernel_layout_(kernel_layout) {
    for (std::string_view rest = statement.opcode.substr(name_of(statement).size());
         !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find('.', 1));
        rest.remove_prefix(word.size());
        modifiers_.push_back(word.substr(1, word.find_first_of(" \t\r\n") - 1));
        if (const auto type = type_named(modifiers_.back())) last_type = type;
    }
}

Site Decoder::site() const {
    return site_at(*layout.function.module, statement.source_line, name_of(statement));
}

std::string_view Decoder::source_file() const {
    const Module& module = *layout.function.module;
    const auto file = module.files.find(module.source_lines[statement.source_line].file);
    return file != module.files.end() ? file->second : std::string_view();
}

void Decoder::refuse() const {
    throw BadPtx("the PTX instruction `" + std::string(statement.opcode.substr(0, 120)) + "`");
}

void Decoder::finish() {
    if (!modifiers_.empty()) refuse();
    for (const auto& [slot, is_signed] : to_widen_) {
        into(
            slot + 1, [sign = is_signed ? -1 : 0](std::int32_t low) { return low >> 31 & sign; },
            slot);
    }
}

bool Decoder::has(std::string_view modifier) const {
    return std::ranges::count(modifiers_, modifier) != 0;
}

bool Decoder::take(std::string_view modifier) { return take_one_of({modifier}).has_value(); }

std::optional<unsigned> Decoder::take_one_of(std::initializer_list<std::string_view> choices) {
    const auto found = std::ranges::find_first_of(modifiers_, choices);
    if (found == modifiers_.end()) return {};
    const auto choice = static_cast<unsigned>(std::ranges::find(choices, *found) - choices.begin());
    modifiers_.erase(found);
    return choice;
}

unsigned Decoder::need_one_of(std::initializer_list<std::string_view> choices) {
    const auto choice = take_one_of(choices);
    if (!choice) refuse();
    return *choice;
}

std::string_view Decoder::take_starting(std::string_view prefix) {
    for (const std::string_view modifier : modifiers_) {
        if (modifier.starts_with(prefix) && take(modifier)) return modifier;
    }
    return {};
}

Type Decoder::take_type() {
    for (const std::string_view modifier : modifiers_) {
        if (const auto type = type_named(modifier); type && take(modifier)) return *type;
    }
    refuse();
}

StateSpace Decoder::take_space() {
    if (take("global")) return StateSpace::global;
    if (take("const")) return StateSpace::constant;
    if (take("local")) return StateSpace::local;
    if (!take_starting("shared").empty()) return StateSpace::shared;
    return take_starting("param").empty() ? StateSpace::generic : StateSpace::param;
}

const Term& Decoder::operand(std::size_t number) const {
    if (number >= operand_count()) refuse();
    return statement.operands[number];
}

const Term& Decoder::part(const Term& whole, std::size_t number) const {
    if (number >= elements_of(whole).size()) refuse();
    return elements_of(whole)[number];
}

std::span<const Term> Decoder::elements_of(const Term& term) {
    return term.form >= Term::Form::vector ? std::span(term.parts) : std::span(&term, 1);
}

const Register* Decoder::register_for(const Term& term) const {
    return term.form == Term::Form::name ? layout.register_named(statement.scope, term.name)
                                         : nullptr;
}

const Declaration* Decoder::declaration_of(std::string_view name) const {
    const Declaration* own = look_up(layout.function, statement.scope, name);
    return own != nullptr ? own : find_variable(*layout.function.module, name);
}

std::optional<std::size_t> Decoder::kernel_parameter(const Declaration& declared) const {
    const auto& parameters = kernel.function->parameters;
    const auto found = std::ranges::find(parameters, &declared);
    if (found == parameters.end()) return {};
    return kernel.parameters[found - parameters.begin()].begin;
}

Slot Decoder::literal(const Term& term, Type type) const {
    if (type == pred) return constant(term.number != 0);
    if (term.form == Term::Form::real64 && type.bytes() == 4) {
        return constant(
            std::bit_cast<Word>(static_cast<float>(std::bit_cast<double>(term.number))));
    }
    if (term.form == Term::Form::real32 && type == f64) {
        return constant(
            std::bit_cast<Wide>(double{std::bit_cast<float>(static_cast<Word>(term.number))}));
    }
    return constant(term.number);
}

// It is an address within the symbol's own space.
Slot Decoder::address_of_symbol(const Term& term, StateSpace* space) {
    const Module& module = *layout.function.module;
    const Declaration* declared = declaration_of(term.name);
    if (declared == nullptr) {
        if (const Function* function = find_function(module, term.name)) {
            return constant(function_address(*function));
        }
        if (const auto special = special_register(*this, term.name)) return *special;
        throw BadPtx("the PTX name `" + std::string(term.name.substr(0, 120)) + "`");
    }
    if (const auto offset = kernel_parameter(*declared)) {
        *space = StateSpace::param;
        return constant(own_memory_start + *offset + term.number);
    }
    if (const auto own = layout.own_variable(*declared)) {
        *space = StateSpace::local;
        const Slot result = scratch(2);
        const auto start = static_cast<Word>(own_memory_start + own->start + term.number);
        emit_quiet([=](WarpRun& warp, const Op&) {
            warp.set(result, in_every_lane(start + warp.frame->base * sizeof(Word)));
            warp.set(result + 1, {});
        });
        return result;
    }
    if (const auto shared = kernel_layout_.shared_addresses.find(declared);
        shared != kernel_layout_.shared_addresses.end()) {
        *space = StateSpace::shared;
        return constant(shared->second + term.number);
    }
    if (declared->space != Declaration::Space::global &&
        declared->space != Declaration::Space::constant) {
        refuse();
    }
    return constant(buffer_of(module, *declared).bytes.begin + term.number);
}

Slot Decoder::source(const Term& term, Type type) {
    if (term.form == Term::Form::vector && term.parts.size() == 1) {
        return source(term.parts[0], type);
    }
    if (term.form >= Term::Form::vector) refuse();
    if (term.form != Term::Form::name) return literal(term, type);
    const Register* const held = register_for(term);
    if (held == nullptr) {
        StateSpace space{};
        return address_of_symbol(term, &space);
    }
    if (held->words < words_for(type.bytes()) || term.number != 0 ||
        (term.is_negated && type != pred)) {
        refuse();
    }
    return term.is_negated ? value([](Word truth) { return truth ^ 1; }, held->slot) : held->slot;
}

Slot Decoder::target(const Term& term, Type type) {
    if (term.form == Term::Form::vector && term.parts.size() == 1) {
        return target(term.parts[0], type);
    }
    const unsigned words = words_for(type.bytes());
    if (term.name == "_") return scratch(words);
    const Register* const held = register_for(term);
    if (held == nullptr || held->words < words) refuse();
    if (held->words > words) to_widen_.emplace_back(held->slot, type.is_signed());
    return held->slot;
}

bool Decoder::target_is_read() const {
    return std::ranges::any_of(elements_of(operand(0)), [&](const Term& term) {
        const Register* const held = register_for(term);
        return held != nullptr && held->is_read;
    });
}

std::optional<Factors> Decoder::factors_of(std::size_t number) const {
    const Register* const held = register_for(operand(number));
    if (held == nullptr || !held->has_factors) return {};
    return Factors{held->slot + held->words, held->slot + 2 * held->words};
}

AddressOperand Decoder::address(const Term& term, StateSpace space) {
    AddressOperand result;
    if (const Register* const held = register_for(term)) {
        result = {held->slot, held->words > 1 ? held->slot + 1 : constant(0), term.number};
    } else {
        result.low =
            term.form == Term::Form::name ? address_of_symbol(term, &space) : constant(term.number);
        result.high = result.low + 1;
    }
    if (space < StateSpace::shared) return result;
    return {result.low, constant(static_cast<Word>(window_of(space))), result.offset, true};
}

AddressOperand Decoder::address(std::size_t number, StateSpace space) {
    if (operand(number).form != Term::Form::address) refuse();
    return address(part(operand(number), 0), space);
}

void Decoder::access(const Reach& reach, AddressOperand address, Slot data) {
    if (reach.size > 16 || !std::has_single_bit(reach.size)) refuse();
    emit([=](WarpRun& warp, const Op& op) {
        ptx::access(warp, op, reach, address.in(warp), warp.lanes, warp.at(data));
    });
}

}  // namespace warpbook::detail::ptx
