// Logic, shifts and bit fields.
#include "ptx/instructions/numbers.h"

namespace warpbook::detail::ptx {
namespace {

template <class T>
constexpr Word width_of = 8 * sizeof(T);

template <class T>
T low_bits(Word count) {
    return count >= width_of<T> ? ~T() : (T{1} << count) - 1;
}

template <class Combine>
void bitwise(Decoder& d) {
    const Type type = d.take_type();
    const Slot to = d.target(type), x = d.source(1, type), y = d.source(2, type);
    for (unsigned word = 0; word < words_for(type.bytes()); ++word) {
        d.into(to + word, [](Word a, Word b) { return Combine()(a, b); }, x + word, y + word);
    }
}

void invert(Decoder& d) {
    const Type type = d.take_type();
    const Slot to = d.target(type), x = d.source(1, type);
    for (unsigned word = 0; word < words_for(type.bytes()); ++word) {
        d.into(to + word, [all = type == pred ? 1 : ~0U](Word a) { return a ^ all; }, x + word);
    }
}

void is_zero(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        d.into(d.target(type), [](T a) -> T { return a == 0; }, whole_source(d, 1, type));
    });
}

void look_up_bits(Decoder& d) {
    d.take_type();
    const auto look_up = [table = d.operand(4).number](Word a, Word b, Word c) {
        Word result = 0;
        for (unsigned row = 0; row < 8; ++row) {
            const Word matches =
                ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
            result |= matches & -static_cast<Word>(table >> row & 1);
        }
        return result;
    };
    d.into(d.target(), look_up, d.source(1), d.source(2), d.source(3));
}

void shift_left(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        const auto shift = [](T a, Word by) {
            const T kept = by < width_of<T> ? ~T() : T();
            return kept & a << by % width_of<T>;
        };
        d.into(d.target(type), shift, d.source(1, type), d.source(2));
    });
}

void shift_right(Decoder& d) {
    const Type type = d.take_type();
    with_whole(type, [&]<class T>(T) {
        const auto shift = [](T a, Word by) -> T {
            const T shifted = a >> std::min(by, width_of<T> - 1);
            return std::is_signed_v<T> || by < width_of<T> ? shifted : 0;
        };
        d.into(d.target(type), shift, whole_source(d, 1, type), d.source(2));
    });
}

bool take_clamp(Decoder& d) { return d.need_one_of({"wrap", "clamp"}) == 1; }

void funnel_shift(Decoder& d) {
    const bool is_left = d.need_one_of({"r", "l"}) == 1, clamps = take_clamp(d);
    d.take_type();
    const auto shift = [=](Word low, Word high, Word count) {
        const Word by = clamps ? std::min(count, 32U) : count % 32;
        return static_cast<Word>((Wide{high} << 32 | low) >> (is_left ? 32 - by : by));
    };
    d.into(d.target(), shift, d.source(1), d.source(2), d.source(3));
}

void count_ones(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        d.into(d.target(), [](T a) { return std::popcount(a); }, d.source(1, type));
    });
}

void count_leading_zeros(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        d.into(d.target(), [](T a) { return std::countl_zero(a); }, d.source(1, type));
    });
}

void find_top_bit(Decoder& d) {
    const bool as_shift = d.take("shiftamt");
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        const auto find = [=, has_sign = type.is_signed()](T a) -> Word {
            const Word zeros =
                has_sign && a >> (width_of<T> - 1) != 0 ? std::countl_one(a) : std::countl_zero(a);
            return zeros == width_of<T> ? ~0U : as_shift ? zeros : width_of<T> - 1 - zeros;
        };
        d.into(d.target(), find, d.source(1, type));
    });
}

void find_nth_one(Decoder& d) {
    d.take_type();
    const auto find = [](Word mask, Word base, std::int32_t offset) -> Word {
        if (offset == 0) return base < 32 && has_lane(mask, base) ? base : ~0U;
        const int step = offset > 0 ? 1 : -1;
        for (Word place = base; place < 32; place += step) {
            if (has_lane(mask, place)) offset -= step;
            if (offset == 0) return place;
        }
        return ~0U;
    };
    d.into(d.target(), find, d.source(1), d.source(2), d.source(3));
}

void reverse_bits(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        const auto reverse = [](T a) {
            T mask = ~T();
            for (Word half = width_of<T> / 2; half != 0; half /= 2) {
                mask ^= mask << half;
                a = (a >> half & mask) | (a & mask) << half;
            }
            return a;
        };
        d.into(d.target(type), reverse, d.source(1, type));
    });
}

void extract_field(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        const auto extract = [has_sign = type.is_signed()](T a, std::uint8_t start,
                                                           std::uint8_t length) -> T {
            const Word within =
                start < width_of<T> ? std::min<Word>(length, width_of<T> - start) : 0;
            const Word sign_bit = std::min<Word>(start + length - 1, width_of<T> - 1);
            const bool is_negative = has_sign && length != 0 && (a >> sign_bit & 1) != 0;
            return (a >> start % width_of<T> & low_bits<T>(within)) |
                   (is_negative ? ~low_bits<T>(within) : 0);
        };
        d.into(d.target(type), extract, d.source(1, type), d.source(2), d.source(3));
    });
}

void insert_field(Decoder& d) {
    const Type type = d.take_type();
    with_bits(type, [&]<class T>(T) {
        const auto insert = [](T field, T into, std::uint8_t start, std::uint8_t length) -> T {
            if (start >= width_of<T>) return into;
            const T mask = low_bits<T>(length) << start;
            return (into & ~mask) | (field << start & mask);
        };
        d.into(d.target(type), insert, d.source(1, type), d.source(2, type), d.source(3),
               d.source(4));
    });
}

void extend_field(Decoder& d) {
    const bool clamps = take_clamp(d), has_sign = d.take_type().is_signed();
    const auto extend = [=](Word a, Word count) {
        const Word length = clamps ? std::min(count, 32U) : count % 32,
                   mask = low_bits<Word>(length);
        return has_sign && length != 0 && has_lane(a, length - 1) ? a | ~mask : a & mask;
    };
    d.into(d.target(), extend, d.source(1), d.source(2));
}

void make_mask(Decoder& d) {
    const bool clamps = take_clamp(d);
    d.take_type();
    const auto mask = [=](Word start, Word length) {
        return clamps && start >= 32 ? 0
                                     : low_bits<Word>(clamps ? length : length % 32) << start % 32;
    };
    d.into(d.target(), mask, d.source(1), d.source(2));
}

void permute_bytes(Decoder& d) {
    // Each named mode has four fixed selectors to choose from.
    constexpr std::array<Wide, 6> modes = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                           0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                           0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
    Slot selectors = d.source(3);
    if (const auto mode = d.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"})) {
        selectors =
            d.value([all = modes[*mode]](Word c) { return static_cast<Word>(all >> 16 * (c % 4)); },
                    selectors);
    }
    d.take_type();
    const auto permute = [](Word a, Word b, Word c) {
        Word result = 0;
        for (unsigned i = 0; i < 4; ++i) {
            const Word selector = c >> 4 * i,
                       byte = ((selector & 4) != 0 ? b : a) >> 8 * (selector & 3) & 0xff;
            result |= ((selector & 8) != 0 ? (byte >> 7) * 0xff : byte) << 8 * i;
        }
        return result;
    };
    d.into(d.target(), permute, d.source(1), d.source(2), selectors);
}

const Instructions<For::whole_numbers> bit_instructions({
    {"and", bitwise<std::bit_and<Word>>},
    {"or", bitwise<std::bit_or<Word>>},
    {"xor", bitwise<std::bit_xor<Word>>},
    {"not", invert},
    {"cnot", is_zero},
    {"lop3", look_up_bits},
    {"shl", shift_left},
    {"shr", shift_right},
    {"shf", funnel_shift},
    {"popc", count_ones},
    {"clz", count_leading_zeros},
    {"bfind", find_top_bit},
    {"fns", find_nth_one},
    {"brev", reverse_bits},
    {"bfe", extract_field},
    {"bfi", insert_field},
    {"szext", extend_field},
    {"bmsk", make_mask},
    {"prmt", permute_bytes},
});

}  // namespace
}  // namespace warpbook::detail::ptx
