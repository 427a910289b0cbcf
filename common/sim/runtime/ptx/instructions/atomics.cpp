// atom and red.
#include <cmath>

#include "ptx/decode/definitions.h"
#include "ptx/instructions/ordering.h"
#include "ptx/instructions/vectors.h"

namespace warpbook::detail::ptx {
namespace {

using Bits = Reach::Bits;
using Update = Bits (*)(Bits old, Bits operand, Bits second);

enum Operator : std::uint8_t {
    sum,
    least,
    greatest,
    step_up,
    step_down,
    both,
    either,
    differing,
    exchange,
    swap_if_equal
};

template <class T>
Update whole_update(Operator which) {
    constexpr std::array<Update, 10> updates = {
        [](Bits a, Bits b, Bits) { return a + b; },
        [](Bits a, Bits b, Bits) { return static_cast<T>(b) < static_cast<T>(a) ? b : a; },
        [](Bits a, Bits b, Bits) { return static_cast<T>(b) > static_cast<T>(a) ? b : a; },
        [](Bits a, Bits b, Bits) { return a >= b ? 0 : a + 1; },
        [](Bits a, Bits b, Bits) { return a == 0 || a > b ? b : a - 1; },
        [](Bits a, Bits b, Bits) { return a & b; },
        [](Bits a, Bits b, Bits) { return a | b; },
        [](Bits a, Bits b, Bits) { return a ^ b; },
        [](Bits, Bits b, Bits) { return b; },
        [](Bits a, Bits b, Bits c) { return a == b ? c : a; },
    };
    return updates[which];
}

// In global memory, subnormal floats count as zero.
template <bool Flushes>
Bits add_floats(Bits a, Bits b, Bits /*second*/) {
    Bits result = 0;
    for (unsigned shift = 0; shift < 128; shift += 32) {
        const auto flush = [](float x) {
            return Flushes && std::fabs(x) < 0x1p-126f ? std::copysign(0.f, x) : x;
        };
        const auto element = [&](Bits bits) {
            return flush(std::bit_cast<float>(static_cast<Word>(bits >> shift)));
        };
        const float total = flush(element(a) + element(b));
        result |= Bits{std::isnan(total) ? 0x7fffffff : std::bit_cast<Word>(total)} << shift;
    }
    return result;
}

Bits add_doubles(Bits a, Bits b, Bits /*second*/) {
    return std::bit_cast<Wide>(std::bit_cast<double>(static_cast<Wide>(a)) +
                               std::bit_cast<double>(static_cast<Wide>(b)));
}

template <Format Form, Operator Which>
Bits update_halves(Bits a, Bits b, Bits /*second*/) {
    Bits result = 0;
    for (unsigned shift = 0; shift < 128; shift += 16) {
        const double x = widen(Form, static_cast<std::uint16_t>(a >> shift));
        const double y = widen(Form, static_cast<std::uint16_t>(b >> shift));
        const double value = Which == sum     ? x + y
                             : Which == least ? std::fmin(x, y)
                                              : std::fmax(x, y);
        result |= Bits{narrow(Form, value, Rounding::rn)} << shift;
    }
    return result;
}

template <Format Form>
Update half_update(Operator which) {
    return which == sum     ? update_halves<Form, sum>
           : which == least ? update_halves<Form, least>
                            : update_halves<Form, greatest>;
}

Update update_for(Decoder& d, Operator which, Type type, StateSpace space) {
    if (type.is_whole_number()) {
        if (!type.is_signed()) return whole_update<Bits>(which);
        return type.bytes() == 8 ? whole_update<std::int64_t>(which)
                                 : whole_update<std::int32_t>(which);
    }
    if (which > (type.is_half() ? greatest : sum)) d.refuse();
    if (type.is_half()) {
        return type.kind == Type::bfloat ? half_update<Format::bf16>(which)
                                         : half_update<Format::fp16>(which);
    }
    return type == f64                   ? add_doubles
           : space == StateSpace::shared ? add_floats<false>
                                         : add_floats<true>;
}

void atomic(Decoder& d) {
    const std::size_t place = name_of(d.statement) == "atom" ? 1 : 0;
    const Ordering ordering = take_ordering(d);
    const StateSpace space = d.take_space();
    const auto which = static_cast<Operator>(
        d.need_one_of({"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"}));
    d.take("noftz");
    const Type type = d.take_type();
    const Reach reach{.kind = which == swap_if_equal ? Access::compare_and_swap : Access::atomic,
                      .size = take_length(d, d.operand(place + 1)) * type.bytes(),
                      .scope = ordering.scope,
                      .update = update_for(d, which, type, space),
                      .replaces = which >= exchange,
                      .result_is_used = place == 1 && d.target_is_read()};
    d.kernel.may_wait_for_other_blocks |= reach.result_is_used && space <= StateSpace::global;

    const Slot data = d.scratch(reach.words_in());
    for (unsigned i = 0; i * reach.words() < reach.words_in(); ++i) {
        const Slot operand = joined(d, d.operand(place + 1 + i), type),
                   to = data + i * reach.words();
        if (reach.size >= sizeof(Word)) d.copy(to, operand, reach.words());
        if (reach.size < sizeof(Word)) d.into(to, [](std::uint16_t a) { return a; }, operand);
    }
    emit_access(d, ordering, reach, d.address(place, space), data);
    if (!reach.result_is_used) return;
    if (Decoder::elements_of(d.operand(0)).size() * type.bytes() != reach.size) d.refuse();
    split_into(d, d.operand(0), type, data);
}

const Instructions<For::any_type> atomic_instructions({{"atom", atomic}, {"red", atomic}});

}  // namespace
}  // namespace warpbook::detail::ptx
