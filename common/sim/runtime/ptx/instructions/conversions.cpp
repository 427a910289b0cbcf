// cvt, between any two types of number.
#include <cmath>

#include "ptx/instructions/numbers.h"

namespace warpbook::detail::ptx {
namespace {

struct WholeRange {
    explicit WholeRange(Type type)
        : most((static_cast<__int128>(1) << (8 * type.element_bytes - type.is_signed())) - 1),
          least(type.is_signed() ? -most - 1 : 0) {}

    __int128 most, least;
};

// `function` takes the source's value as a 128-bit number.
template <class Function>
Slot from_any_whole(Decoder& d, Slot x, Type from, const Function& function) {
    const Slot upper =
        from.bytes() == 8
            ? x + 1
            : d.value([sign = -int{from.is_signed()}](std::int32_t a) { return a >> 31 & sign; },
                      x);
    const auto join = [=, has_sign = from.is_signed()](Word low, Word high) {
        const Wide bits = Wide{high} << 32 | low;
        return function(has_sign ? static_cast<__int128>(static_cast<std::int64_t>(bits)) : bits);
    };
    return d.value(join, x, upper);
}

void convert_whole_to_whole(Decoder& d, Type to, Type from) {
    Slot x = whole_source(d, 1, from);
    const Slot result = d.target(to);
    if (d.take("sat")) {
        x = from_any_whole(d, x, from, [range = WholeRange(to)](__int128 a) {
            return static_cast<Wide>(std::clamp(a, range.least, range.most));
        });
    } else if (to.bytes() == 8 && from.bytes() < 8) {
        d.into(
            result + 1, [sign = -int{from.is_signed()}](std::int32_t a) { return a >> 31 & sign; },
            x);
        return d.copy(result, x);
    }
    d.copy(result, extended(d, x, to), words_for(to.bytes()));
}

void convert_whole_to_real(Decoder& d, Type to, Type from) {
    const Rounding rounding = take_rounding(d).value_or(Rounding::rn);
    const Slot x = whole_source(d, 1, from), result = d.target(to);
    d.take("ftz");  // no whole number is subnormal
    if (to.is_half()) {
        const Slot exact = from_any_whole(d, x, from, [](__int128 a) { return sticky_double(a); });
        return d.copy(result,
                      narrowed(d, d.take("sat") ? saturated(d, exact, f64) : exact, to, rounding));
    }
    with_real(to, [&]<class Real>(Real) {
        const RoundingScope scope(d, rounding);
        with_whole(from, [&]<class T>(T) {
            // The compiler's conversion of an unsigned 0 gives -0 when it rounds down.
            d.into(result, [](T a) { return a != 0 ? static_cast<Real>(a) : 0; }, x);
        });
    });
    if (d.take("sat")) d.copy(result, saturated(d, result, to), words_for(to.bytes()));
}

// One element of the source, rounded to a whole number if the instruction asks for that.
Slot real_source(Decoder& d, std::size_t number, Type from, bool flushes, unsigned element = 0) {
    const Slot x = d.source(number, from);
    const Slot exact =
        as_double(d, flushes && from == f32 ? flushed(d, x, from) : x, from, element);
    const auto rounding = d.take_one_of({"rni", "rzi", "rmi", "rpi"});
    if (rounding == 0) return d.value([](double a) { return std::nearbyint(a); }, exact);
    if (rounding == 1) return d.value([](double a) { return std::trunc(a); }, exact);
    if (rounding == 2) return d.value([](double a) { return std::floor(a); }, exact);
    return rounding ? d.value([](double a) { return std::ceil(a); }, exact) : exact;
}

void convert_real_to_whole(Decoder& d, Type to, Type from) {
    d.take("sat");  // as it always does
    const Slot x = real_source(d, 1, from, d.take("ftz"));
    const WholeRange range(to);
    const Wide sign_bit = Wide{1} << (8 * to.bytes() - 1);
    const Wide for_nan = from != f64 && to.bytes() < 8 ? 0
                         : to.is_signed()              ? 0 - sign_bit
                                                       : sign_bit;
    with_whole(to, [&]<class T>(T) {
        const auto cut = [=, least = static_cast<double>(range.least),
                          limit = static_cast<double>(range.most + 1),
                          most = static_cast<T>(range.most)](double a) -> T {
            const T within = static_cast<T>(a > least && a < limit ? a : least);
            return a != a ? static_cast<T>(for_nan) : a >= limit ? most : within;
        };
        d.into(d.target(to), cut, x);
    });
}

void convert_to_tf32(Decoder& d) {
    const unsigned rounding = d.need_one_of({"rna", "rn", "rz"});
    const Word most = d.take("satfinite") ? 0x7f7fe000 : 0x7f800000;
    const Slot x = d.source(1, f32);
    const auto round = [=](Word a) -> Word {
        constexpr Word dropped = 0x1fff, infinity = 0x7f800000;
        const Word magnitude = a & 0x7fffffff;
        // A GPU makes a result finite by stepping down once, and does that to a NaN too.
        if (magnitude > infinity) {
            return rounding == 0 ? (a & ~dropped) - (infinity - most) : 0x7fffe000;
        }
        const Word half = rounding == 0 ? 0x1000 : rounding == 1 ? 0xfff + (a >> 13 & 1) : 0;
        return (a ^ magnitude) | std::min((magnitude + half) & ~dropped, most);
    };
    d.into(d.target(), round, d.take("relu") ? rectified(d, x, f32) : x);
}

void convert_real_to_real(Decoder& d, Type to, Type from) {
    const Rounding rounding = take_rounding(d).value_or(Rounding::rn);
    const bool flushes = d.take("ftz"), saturates = d.take("sat"), rectifies = d.take("relu");
    const bool stays_finite = d.take("satfinite") && to.is_half();
    std::vector<Slot> elements;
    for (unsigned i = 0; i < to.count; ++i) {
        // Of two sources, the first becomes the upper half.
        Slot x = from.count == 2 ? real_source(d, 1, from, flushes, i)
                                 : real_source(d, to.count - i, from, flushes && !to.is_half());
        if (saturates) x = saturated(d, x, f64);
        if (rectifies) x = rectified(d, x, f64);
        if (stays_finite) {
            const double most = to.kind == Type::bfloat ? 0x1.fep127 : 65504;
            x = d.value([=](double a) { return std::fabs(a) > most ? std::copysign(most, a) : a; },
                        x);
        }
        if (to == f64) return d.copy(d.target(to), x, 2);
        if (to == f32) {
            const RoundingScope scope(d, rounding);
            x = d.value([](double a) { return static_cast<float>(a); }, x);
        }
        elements.push_back(to != f32 ? narrowed(d, x, to, rounding)
                           : flushes ? flushed(d, x, to)
                                     : x);
    }
    pack_into(d, d.target(to), elements, to.element_bytes);
}

void convert(Decoder& d) {
    const Type to = d.take_type(), from = d.take_type();
    if (to == pred || from == pred || std::max(to.bytes(), from.bytes()) > 8) d.refuse();
    if (to.kind == Type::tf32) return convert_to_tf32(d);
    if (to == f32 && from.kind == Type::bfloat && !d.has("ftz")) {  // which keeps a NaN's bits
        return d.into(d.target(), [](Word a) { return a << 16; }, d.source(1, from));
    }
    if (!to.is_whole_number()) {
        return (from.is_whole_number() ? convert_whole_to_real : convert_real_to_real)(d, to, from);
    }
    (from.is_whole_number() ? convert_whole_to_whole : convert_real_to_whole)(d, to, from);
}

const Instructions<For::any_type> converting_instructions({{"cvt", convert}});

}  // namespace
}  // namespace warpbook::detail::ptx
