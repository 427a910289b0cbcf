// Arithmetic on whole numbers.
#include <climits>

#include "ptx/instructions/numbers.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

using std::int32_t, std::int64_t;

int32_t clamped(int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, INT_MIN, INT_MAX));
}

int32_t field_of(Word word, unsigned number, unsigned bits, bool is_signed) {
    const Word at_top = word << (32 - bits * (number + 1));
    return is_signed ? static_cast<int32_t>(at_top) >> (32 - bits)
                     : static_cast<int32_t>(at_top >> (32 - bits));
}

Type take_whole_type(Decoder& d) {
    const Type type = d.take_type();
    if (!type.is_whole_number() || type.bytes() > 8) d.refuse();
    return type;
}

// For add and min, which also come for pairs of 16-bit numbers. `compute(to, a, b)` emits one.
template <class Compute>
void for_each_element(Decoder& d, Type type, const Compute& compute) {
    const Slot a = d.source(1, type), b = d.source(2, type);
    if (type.count == 1) return compute(d.target(type), extended(d, a, type), extended(d, b, type));
    const std::vector results = {d.scratch(), d.scratch()};
    for (unsigned i = 0; i < 2; ++i) {
        compute(results[i], extended(d, a, type, i), extended(d, b, type, i));
    }
    pack_into(d, d.target(type), results, 2);
}

// With the carry flag coming in, going out, or both. A subtraction's flag is its borrow.
void add_with_carry(Decoder& d, Type type, Slot a, Slot b, bool subtracts, bool takes_carry) {
    const Slot carry = d.layout.carry, carry_in = takes_carry ? carry : constant(0);
    with_bits(type, [&]<class T>(T) {
        const Slot sum =
            d.value([=](T x, T y, Word c) -> T { return subtracts ? x - y - c : x + y + c; }, a, b,
                    carry_in);
        const auto carries = [=](T x, T y, Word c) {
            return subtracts ? x < y || (x == y && c != 0) : x > T(~y) || (x == T(~y) && c != 0);
        };
        if (d.take("cc")) d.into(carry, carries, a, b, carry_in);
        d.copy(d.target(type), sum, words_for(sizeof(T)));
    });
}

bool has_carry(const Decoder& d) { return name_of(d.statement).ends_with('c') || d.has("cc"); }

void add_whole(Decoder& d) {
    const bool subtracts = d.statement.opcode.starts_with("sub");
    const Type type = take_whole_type(d);
    if (has_carry(d)) {
        return add_with_carry(d, type, d.source(1, type), d.source(2, type), subtracts,
                              name_of(d.statement).ends_with('c'));
    }
    if (d.take("sat")) {
        const int64_t sign = subtracts ? -1 : 1;
        return d.into(
            d.target(type), [=](int32_t a, int32_t b) { return clamped(a + sign * b); },
            d.source(1), d.source(2));
    }
    for_each_element(d, type, [&](Slot to, Slot x, Slot y) {
        if (type.bytes() == 8 && !subtracts) {  // as every address needs
            const auto add = [](Word a, Word a_high, Word b, Word b_high) {
                return WordPair{a + b, a_high + b_high + (a + b < a)};
            };
            return d.into(to, add, x, x + 1, y, y + 1);
        }
        with_bits(type, [&]<class T>(T) {
            if (subtracts) return d.into(to, [](T a, T b) { return a - b; }, x, y);
            d.into(to, [](T a, T b) { return a + b; }, x, y);
        });
    });
}

enum Half : std::uint8_t { low_half, high_half, both_halves };

void multiply_into(Decoder& d, Slot to, Type type, Half half) {
    const Slot x = whole_source(d, 1, type), y = whole_source(d, 2, type);
    if (half == high_half && type.bytes() == 2) {
        return d.into(to, [](Word a, Word b) { return a * b >> 16; }, x, y);
    }
    if (half == low_half || type.bytes() == 2) {
        return with_bits(type,
                         [&]<class T>(T) { d.into(to, [](T a, T b) { return a * b; }, x, y); });
    }
    with_whole(type, [&]<class T>(T) {
        using Double =
            std::conditional_t<std::is_signed_v<T>,
                               std::conditional_t<sizeof(T) == 8, __int128, int64_t>,
                               std::conditional_t<sizeof(T) == 8, unsigned __int128, Wide>>;
        if (half == high_half) {
            return d.into(
                to, [](T a, T b) { return static_cast<T>(Double{a} * b >> 8 * sizeof(T)); }, x, y);
        }
        if constexpr (sizeof(T) == 4) d.into(to, [](T a, T b) { return Double{a} * b; }, x, y);
    });
}

void multiply_24_into(Decoder& d, Slot to, Type type, Half half) {
    const auto product = [is_signed = type.is_signed(), shift = half == high_half ? 16 : 0](
                             Word a, Word b) {
        return static_cast<Word>(
            int64_t{field_of(a, 0, 24, is_signed)} * field_of(b, 0, 24, is_signed) >> shift);
    };
    d.into(to, product, d.source(1), d.source(2));
}

// mul and mad, with their forms for 24 bits and for a carry.
void multiply_whole(Decoder& d) {
    const std::string_view name = name_of(d.statement);
    const Type type = take_whole_type(d);
    const auto half = static_cast<Half>(d.need_one_of({"lo", "hi", "wide"}));
    if (half == both_halves && type.bytes() == 8) d.refuse();
    const Type result{type.kind, static_cast<std::uint8_t>(type.bytes() << (half == both_halves))};
    const auto multiply = name.ends_with("24") ? multiply_24_into : multiply_into;
    if (name.starts_with("mul")) return multiply(d, d.target(result), type, half);

    const Slot addend = d.source(3, result);
    if (name == "mad" && half == low_half && type.bytes() <= 4 && !has_carry(d)) {
        return d.into(
            d.target(type), [](Word a, Word b, Word c) { return a * b + c; }, d.source(1),
            d.source(2), addend);
    }
    const Slot product = d.scratch(2);
    multiply(d, product, type, half);
    if (has_carry(d)) return add_with_carry(d, result, product, addend, false, name == "madc");
    if (d.take("sat")) {
        return d.into(
            d.target(type), [](int32_t a, int32_t b) { return clamped(int64_t{a} + b); }, product,
            addend);
    }
    with_bits(result, [&]<class T>(T) {
        d.into(d.target(result), [](T a, T b) { return a + b; }, product, addend);
    });
}

// Doubles divide 32-bit numbers exactly, and unlike integers have a vector instruction for it.
template <class T>
T quotient(T a, T b) {
    if constexpr (sizeof(T) == 4) {
        const double exact = static_cast<double>(a) / static_cast<double>(b | (b == 0));
        const T result = std::is_signed_v<T> && b == T(-1) ? 0 - a : static_cast<T>(exact);
        return b == 0 ? T(-1) : result;
    } else {
        return b == 0 ? T(-1) : std::is_signed_v<T> && b == T(-1) ? 0 - a : a / b;
    }
}

void divide_whole(Decoder& d) {
    const Type type = take_whole_type(d);
    const Slot x = whole_source(d, 1, type), y = whole_source(d, 2, type);
    const Slot upper = type.bytes() == 8 ? y + 1 : y;
    d.emit([=](WarpRun& warp, const Op& op) {
        const unsigned by_zero = warp.lanes & ~lanes_set(*warp.at(y)) & ~lanes_set(*warp.at(upper));
        if (by_zero == 0) return;
        warp.block->tell(warp, op, [by_zero, &op](Witness& witness) {
            for_each_lane(by_zero, [&](unsigned lane) {
                on_division_by_zero(witness.thread(lane), op.site);
            });
        });
    });
    with_whole(type, [&]<class T>(T) {
        if (name_of(d.statement) == "div") {
            return d.into(d.target(type), [](T a, T b) { return quotient(a, b); }, x, y);
        }
        d.into(
            d.target(type), [](T a, T b) -> T { return b == 0 ? T(-1) : a - quotient(a, b) * b; },
            x, y);
    });
}

void choose_whole(Decoder& d) {
    const Type type = take_whole_type(d);
    const bool is_min = name_of(d.statement) == "min", rectifies = d.take("relu");
    for_each_element(d, type, [&](Slot to, Slot x, Slot y) {
        with_whole(type, [&]<class T>(T) {
            d.into(to, [=](T a, T b) { return (a < b) == is_min ? a : b; }, x, y);
        });
        if (rectifies) d.into(to, [](int32_t a) { return std::max(a, 0); }, to);
    });
}

void change_sign_of_whole(Decoder& d) {
    const Type type = take_whole_type(d);
    const bool always = name_of(d.statement) == "neg";
    const Slot x = whole_source(d, 1, type);
    with_bits(type, [&]<class T>(T) {
        d.into(
            d.target(type),
            [=](T a) -> T {
                return always || static_cast<std::make_signed_t<T>>(a) < 0 ? 0 - a : a;
            },
            x);
    });
}

void add_distance(Decoder& d) {
    const Type type = take_whole_type(d);
    with_whole(type, [&]<class T>(T) {
        d.into(
            d.target(type), [](T a, T b, T c) -> T { return c + (a < b ? b - a : a - b); },
            whole_source(d, 1, type), whole_source(d, 2, type), d.source(3, type));
    });
}

void dot_product(Decoder& d) {
    const unsigned count = name_of(d.statement) == "dp4a" ? 4 : 2;
    const unsigned first = count == 2 ? 2 * d.need_one_of({"lo", "hi"}) : 0;
    const bool a_has_sign = d.take_type().is_signed(), b_has_sign = d.take_type().is_signed();
    const auto dot = [=](Word a, Word b, Word sum) {
        for (unsigned i = 0; i < count; ++i) {
            sum += field_of(a, i, 32 / count, a_has_sign) * field_of(b, first + i, 8, b_has_sign);
        }
        return sum;
    };
    d.into(d.target(), dot, d.source(1), d.source(2), d.source(3));
}

// Of the video instructions, only these are left in what nvcc makes of the SIMD intrinsics.
void packed_distance(Decoder& d) {
    const unsigned count = name_of(d.statement).back() - '0', bits = 32 / count;
    const bool has_sign = d.take_type().is_signed(), saturates = d.take("sat"),
               sums = d.take("add");
    const bool a_has_sign = d.take_type().is_signed(), b_has_sign = d.take_type().is_signed();
    const auto distance = [=](Word a, Word b, Word c) {
        const Word mask = (1U << bits) - 1, most = saturates ? mask >> has_sign : ~0U;
        Word result = sums ? c : 0;
        for (unsigned i = 0; i < count; ++i) {
            const Word one = std::min<Word>(
                std::abs(field_of(a, i, bits, a_has_sign) - field_of(b, i, bits, b_has_sign)),
                most);
            result += sums ? one : (one & mask) << bits * i;
        }
        return result;
    };
    d.into(d.target(), distance, d.source(1), d.source(2), d.source(3));
}

const Instructions<For::whole_numbers> integer_instructions({
    {"add", add_whole},
    {"addc", add_whole},
    {"sub", add_whole},
    {"subc", add_whole},
    {"mul", multiply_whole},
    {"mul24", multiply_whole},
    {"mad", multiply_whole},
    {"madc", multiply_whole},
    {"mad24", multiply_whole},
    {"div", divide_whole},
    {"rem", divide_whole},
    {"min", choose_whole},
    {"max", choose_whole},
    {"abs", change_sign_of_whole},
    {"neg", change_sign_of_whole},
    {"sad", add_distance},
    {"dp4a", dot_product},
    {"dp2a", dot_product},
    {"vabsdiff2", packed_distance},
    {"vabsdiff4", packed_distance},
});

}  // namespace
}  // namespace warpbook::detail::ptx
