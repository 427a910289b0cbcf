// What the instructions on numbers have in common.
#pragma once

#include <optional>

#include "ptx/decode/definitions.h"

namespace warpbook::detail::ptx {

// NOLINTBEGIN(bugprone-branch-clone): the types differ
// Each calls `use` with a zero of the type in which to compute.
template <class Use>
void with_bits(Type type, const Use& use) {
    type.bytes() == 8 ? use(Wide()) : use(Word());
}

template <class Use>
void with_whole(Type type, const Use& use) {
    if (!type.is_signed()) return with_bits(type, use);
    type.bytes() == 8 ? use(std::int64_t()) : use(std::int32_t());
}

template <class Use>
void with_real(Type type, const Use& use) {
    type == f32 ? use(float()) : use(double());
}
// NOLINTEND(bugprone-branch-clone)

// Only the low bits of a narrow register count. This extends one of its elements to a whole word.
Slot extended(Decoder& d, Slot slot, Type type, unsigned element = 0);
inline Slot whole_source(Decoder& d, std::size_t number, Type type) {
    return extended(d, d.source(number, type),
                    {type.kind, static_cast<std::uint8_t>(type.bytes())});
}

// Packs elements of `bytes` each into one word, the first lowest.
void pack_into(Decoder& d, Slot to, const std::vector<Slot>& elements, unsigned bytes);

// One element of any floating-point type, as a double.
Slot as_double(Decoder& d, Slot slot, Type type, unsigned element = 0);

// To one element of 16 bits or fewer.
Slot narrowed(Decoder& d, Slot value, Type type, Rounding rounding);

// These work on all of the type's elements.
Slot flushed(Decoder& d, Slot slot, Type type);
Slot negated(Decoder& d, Slot slot, Type type);

// Both are for a float or a double.
Slot saturated(Decoder& d, Slot slot, Type type);
Slot rectified(Decoder& d, Slot slot, Type type);

inline std::optional<Rounding> take_rounding(Decoder& d) {
    const auto choice = d.take_one_of({"rn", "rz", "rm", "rp"});
    return choice ? std::optional(static_cast<Rounding>(*choice)) : std::nullopt;
}

// The ops that are emitted while this exists round as it says.
class RoundingScope {
  public:
    RoundingScope(Decoder& d, Rounding rounding);
    RoundingScope(const RoundingScope&) = delete;
    RoundingScope& operator=(const RoundingScope&) = delete;
    ~RoundingScope();

  private:
    Decoder& d_;
    Rounding rounding_;
};

}  // namespace warpbook::detail::ptx
