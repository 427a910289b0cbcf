#include "ptx/instructions/vectors.h"

#include "ptx/instructions/numbers.h"

namespace warpbook::detail::ptx {

Slot joined(Decoder& d, const Term& operand, Type type) {
    const auto elements = Decoder::elements_of(operand);
    if (elements.size() == 1) return d.source(elements[0], type);
    const unsigned bytes = type.bytes();
    const Slot words = d.scratch(words_for(elements.size() * bytes));
    std::vector<Slot> in_one_word;
    for (unsigned i = 0; i < elements.size(); ++i) {
        const Slot to = words + i * bytes / 4, element = d.source(elements[i], type);
        if (bytes >= 4) {
            d.copy(to, element, bytes / 4);
            continue;
        }
        in_one_word.push_back(element);
        if (in_one_word.size() * bytes == 4 || i + 1 == elements.size()) {
            pack_into(d, to, std::exchange(in_one_word, {}), bytes);
        }
    }
    return words;
}

void split_into(Decoder& d, const Term& operand, Type type, Slot words) {
    const auto elements = Decoder::elements_of(operand);
    const auto bytes = static_cast<std::uint8_t>(type.bytes());
    for (unsigned i = 0; i < elements.size(); ++i) {
        const Slot element =
            extended(d, words + i * bytes / 4, {type.kind, bytes}, i * bytes % 4 / bytes);
        d.copy(d.target(elements[i], type), element, words_for(bytes));
    }
}

unsigned take_length(Decoder& d, const Term& operand) {
    const auto choice = d.take_one_of({"v2", "v4", "v8"});
    const unsigned length = choice ? 2U << *choice : 1;
    if (Decoder::elements_of(operand).size() != length) d.refuse();
    return length;
}

}  // namespace warpbook::detail::ptx
