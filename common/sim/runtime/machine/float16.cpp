// Conversions of the 16-bit floats.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "machine/cuda_types.h"

namespace warpbook::detail {
namespace {

struct Fields {
    int fraction_bits, bias;

    unsigned infinity() const { return (2 * bias + 1) << fraction_bits; }
};

Fields fields_of(Format format) { return format == Format::fp16 ? Fields{10, 15} : Fields{7, 127}; }

// Of the two doubles around an inexact value, takes the odd one, which is never a tie when
// narrowed.
double rounded_to_odd(double nearest, double lost) {
    if (lost == 0 || (__builtin_bit_cast(std::uint64_t, nearest) & 1) != 0) return nearest;
    return std::nextafter(nearest, lost * INFINITY);
}

}  // namespace

unsigned short narrow(Format format, double value, Rounding rounding) {
    const Fields fields = fields_of(format);
    const unsigned sign = std::signbit(value) ? 0x8000 : 0;
    // The usual case is a normal number, whose bits can be rounded as an integer.
    const std::uint64_t rebiased = __builtin_bit_cast(std::uint64_t, std::fabs(value)) -
                                   (static_cast<std::uint64_t>(1023 - fields.bias) << 52);
    if (rounding == Rounding::rn && (rebiased >> 52) - 1 < 2ULL * fields.bias) {
        const int cut = 52 - fields.fraction_bits;
        return sign | (rebiased + (1ULL << (cut - 1)) - 1 + (rebiased >> cut & 1)) >> cut;
    }
    if (std::isnan(value)) return 0x7fff;
    if (std::isinf(value)) return sign | fields.infinity();
    if (value == 0) return sign;

    // Counts units of the last place. A carry out of the fraction raises the exponent by itself.
    const int exponent = std::clamp(std::ilogb(value), 1 - fields.bias, fields.bias + 1);
    const double units = std::ldexp(std::fabs(value), fields.fraction_bits - exponent);
    const bool nearest = rounding == Rounding::rn;
    const bool away = rounding == (sign != 0 ? Rounding::rd : Rounding::ru);
    const double whole = nearest ? std::rint(units) : away ? std::ceil(units) : std::floor(units);
    const double magnitude = ((exponent + fields.bias - 1) << fields.fraction_bits) + whole;
    const double most = nearest || away ? fields.infinity() : fields.infinity() - 1;
    return sign | static_cast<unsigned>(std::min(magnitude, most));
}

float widen(Format format, unsigned short bits) {
    if (format == Format::bf16) return __builtin_bit_cast(float, unsigned{bits} << 16);
    const unsigned magnitude = bits & 0x7fff, infinity = fields_of(format).infinity();
    if (magnitude > infinity) return __builtin_bit_cast(float, 0x7fffffff);
    // Moved into a float's fields, it is 2^(127 - 15) too small.
    const float value =
        magnitude == infinity ? INFINITY : __builtin_bit_cast(float, magnitude << 13) * 0x1p112f;
    return bits == magnitude ? value : -value;
}

double sticky_double(__int128 value) {
    const auto nearest = static_cast<double>(value);
    return rounded_to_odd(nearest, static_cast<double>(value - static_cast<__int128>(nearest)));
}

double sticky_multiply_add(float a, float b, float c) {
    const double product = double{a} * b, sum = product + c, of_c = sum - product;
    if (!std::isfinite(sum)) return sum;
    return rounded_to_odd(sum, (product - (sum - of_c)) + (c - of_c));
}

}  // namespace warpbook::detail
