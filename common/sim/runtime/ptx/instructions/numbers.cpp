#include "ptx/instructions/numbers.h"

#include <cfenv>
#include <cmath>

namespace warpbook::detail::ptx {
namespace {

Format format_of(Type type) { return type.kind == Type::bfloat ? Format::bf16 : Format::fp16; }

struct Float8 {
    static Float8 of(Type type) {
        return type.kind == Type::e4m3 ? Float8{3, 7, 0x7e} : Float8{2, 15, 0x7b};
    }

    double widen(Word bits) const {
        const int magnitude = static_cast<int>(bits & 0x7f), exponent = magnitude >> fraction_bits;
        const bool is_infinite = fraction_bits == 2 && magnitude == largest + 1;
        if (magnitude > largest && !is_infinite) return NAN;
        const int units = magnitude - (std::max(exponent - 1, 0) << fraction_bits);
        const double value = is_infinite
                                 ? INFINITY
                                 : std::ldexp(units, std::max(exponent, 1) - bias - fraction_bits);
        return (bits & 0x80) != 0 ? -value : value;
    }

    // To nearest, and never beyond the largest finite value.
    Word narrow(double value) const {
        if (std::isnan(value)) return 0x7f;
        const int exponent = std::clamp(std::ilogb(value), 1 - bias, bias + 2);
        const double units = std::rint(std::ldexp(std::fabs(value), fraction_bits - exponent));
        const double magnitude = ((exponent + bias - 1) << fraction_bits) + units;
        return (std::signbit(value) ? 0x80 : 0) |
               static_cast<Word>(std::min<double>(magnitude, largest));
    }

    int fraction_bits, bias, largest;
};

void set_rounding(Decoder& d, int mode) {
    d.emit_quiet([mode](WarpRun&, const Op&) { std::fesetround(mode); });
}

}  // namespace

Slot extended(Decoder& d, Slot slot, Type type, unsigned element) {
    if (type.element_bytes >= sizeof(Word)) return slot;
    const unsigned unused = 32 - 8 * type.element_bytes,
                   above = unused - 8 * type.element_bytes * element;
    if (!type.is_signed()) return d.value([=](Word a) { return a << above >> unused; }, slot);
    return d.value([=](Word a) { return static_cast<std::int32_t>(a << above) >> unused; }, slot);
}

void pack_into(Decoder& d, Slot to, const std::vector<Slot>& elements, unsigned bytes) {
    if (elements.size() == 1) return d.copy(to, elements[0]);
    Slot packed = elements[0];
    for (unsigned i = 1; i < elements.size(); ++i) {
        const Slot wider = i + 1 == elements.size() ? to : d.scratch();
        const unsigned shift = 8 * bytes * i;
        d.into(
            wider, [=](Word low, Word high) { return (low & ((1U << shift) - 1)) | high << shift; },
            packed, elements[i]);
        packed = wider;
    }
}

Slot as_double(Decoder& d, Slot slot, Type type, unsigned element) {
    if (type.element_bytes == 8) return slot;
    if (type.element_bytes == 4) return d.value([](float a) { return double{a}; }, slot);
    if (type.element_bytes == 1) {
        return d.value(
            [=, format = Float8::of(type)](Word a) { return format.widen(a >> 8 * element); },
            slot);
    }
    const auto widened = [=, format = format_of(type)](Word a) {
        const Word half = a >> 16 * element;  // a NaN's sign counts too, for .xorsign
        return std::copysign(double{widen(format, half)}, (half & 0x8000) != 0 ? -1 : 1);
    };
    return d.value(widened, slot);
}

Slot narrowed(Decoder& d, Slot value, Type type, Rounding rounding) {
    if (type.element_bytes == 1) {
        return d.value([format = Float8::of(type)](double a) { return format.narrow(a); }, value);
    }
    return d.value([=, format = format_of(type)](double a) { return narrow(format, a, rounding); },
                   value);
}

Slot flushed(Decoder& d, Slot slot, Type type) {
    if (type.element_bytes == 8) {
        return d.value([](Wide a) { return (a >> 52 & 0x7ff) != 0 ? a : a & Wide{1} << 63; }, slot);
    }
    if (type.element_bytes == 4) {
        return d.value([](Word a) { return (a & 0x7f800000) != 0 ? a : a & 0x80000000; }, slot);
    }
    const Word exponent = type.kind == Type::bfloat ? 0x7f80 : 0x7c00;
    const auto flush = [=](Word a) {
        return a & ((a & exponent) != 0 ? ~0U : 0xffff8000) &
               ((a >> 16 & exponent) != 0 ? ~0U : 0x8000ffff);
    };
    return d.value(flush, slot);
}

Slot negated(Decoder& d, Slot slot, Type type) {
    if (type.element_bytes == 8) return d.value([](double a) { return -a; }, slot);
    return d.value([signs = type.is_half() ? 0x80008000 : 0x80000000](Word a) { return a ^ signs; },
                   slot);
}

Slot saturated(Decoder& d, Slot slot, Type type) {
    const Slot result = d.scratch(2);
    with_real(type, [&]<class T>(T) {
        d.into(result, [](T a) { return a > 0 ? std::min<T>(a, 1) : 0; }, slot);
    });
    return result;
}

Slot rectified(Decoder& d, Slot slot, Type type) {
    const Slot result = d.scratch(2);
    with_real(type, [&]<class T>(T) { d.into(result, [](T a) { return a <= 0 ? 0 : a; }, slot); });
    return result;
}

RoundingScope::RoundingScope(Decoder& d, Rounding rounding) : d_(d), rounding_(rounding) {
    constexpr std::array modes = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    if (rounding != Rounding::rn) set_rounding(d, modes[static_cast<unsigned>(rounding)]);
}

RoundingScope::~RoundingScope() {
    if (rounding_ != Rounding::rn) set_rounding(d_, FE_TONEAREST);
}

}  // namespace warpbook::detail::ptx
