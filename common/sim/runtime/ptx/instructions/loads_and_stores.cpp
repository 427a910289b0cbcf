// ld and st.
#include "ptx/decode/definitions.h"
#include "ptx/instructions/ordering.h"
#include "ptx/instructions/vectors.h"

namespace warpbook::detail::ptx {
namespace {

// The variable that an address names, or null if it is in a register.
const Declaration* variable_in(Decoder& d, std::size_t number) {
    return d.declaration_of(d.part(d.operand(number), 0).name);
}

// A function's own variable or parameter is in its frame, so whole words of it are as registers.
std::optional<Slot> own_words(Decoder& d, std::size_t number, unsigned size) {
    const Declaration* variable = variable_in(d, number);
    const auto own = variable != nullptr ? d.layout.own_variable(*variable) : std::nullopt;
    const Wide offset = d.part(d.operand(number), 0).number;
    if (!own || (offset | size) % sizeof(Word) != 0 || offset > own->size ||
        size > own->size - offset) {
        return {};
    }
    return own->slot() + offset / sizeof(Word);
}

bool load_kernel_parameter(Decoder& d, unsigned size, Slot data) {
    const Declaration* variable = variable_in(d, 1);
    const auto start = variable != nullptr ? d.kernel_parameter(*variable) : std::nullopt;
    const Wide offset = d.part(d.operand(1), 0).number;
    if (!start || size % sizeof(Word) != 0 || offset > variable->bytes ||
        size > variable->bytes - offset) {
        return false;
    }
    d.emit_quiet([=, first = *start + offset](WarpRun& warp, const Op&) {
        for (unsigned word = 0; word < size / sizeof(Word); ++word) {
            Word value = 0;
            std::memcpy(&value, &warp.block->grid->request.parameters[first + word * sizeof value],
                        sizeof value);
            warp.set(data + word, in_every_lane(value));
        }
    });
    return true;
}

void load(Decoder& d) {
    const Ordering ordering = take_ordering(d);
    const bool polls = d.take("volatile") || d.take("cv") || ordering.is_atomic;
    const StateSpace space = d.take_space();
    const Type type = d.take_type();
    const unsigned length = take_length(d, d.operand(0)), size = length * type.bytes();
    if (const auto words = own_words(d, 1, size)) return split_into(d, d.operand(0), type, *words);

    d.kernel.may_wait_for_other_blocks |= polls && space <= StateSpace::global;
    const bool fills_target = length == 1 && (size >= sizeof(Word) || !type.is_signed());
    const Slot data = fills_target ? d.target(type) : d.scratch(words_for(size));
    if (!load_kernel_parameter(d, size, data)) {
        emit_access(d, ordering, {polls ? Access::volatile_read : Access::read, size},
                    d.address(1, space), data);
    }
    if (!fills_target) split_into(d, d.operand(0), type, data);
}

void store(Decoder& d) {
    const Ordering ordering = take_ordering(d);
    const bool is_volatile = d.take("volatile");
    const StateSpace space = d.take_space();
    const Type type = d.take_type();
    const unsigned size = take_length(d, d.operand(1)) * type.bytes();
    const Slot data = joined(d, d.operand(1), type);
    if (const auto words = own_words(d, 0, size)) return d.copy(*words, data, words_for(size));
    // CUB's volatile words hold a flag and its data together, and so need no fence.
    const bool is_cubs = d.source_file().find("/cub/") != std::string_view::npos;
    const bool is_flag = ordering.is_atomic || (is_volatile && is_cubs);
    const Reach reach{is_flag ? Access::flag_store : Access::write, size, is_volatile};
    emit_access(d, ordering, reach, d.address(0, space), data);
}

const Instructions<For::any_type> memory_instructions({{"ld", load}, {"ldu", load}, {"st", store}});

}  // namespace
}  // namespace warpbook::detail::ptx
