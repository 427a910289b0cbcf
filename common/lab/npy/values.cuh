// Converts the values of a .npy file, of any numeric type, byte order and axis order.
#pragma once

#include <array>
#include <limits>
#include <utility>

#include "../tensor/host_tensor.cuh"
#include "../text.cuh"
#include "header.cuh"

namespace lab::detail::npy {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "as every host of a GPU is");

struct Half {
    // A sign, 5 bits of exponent, and 10 of fraction.
    explicit operator long double() const {
        const int exponent = bits >> 10 & 31, fraction = bits & 1023;
        const long double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                                 : exponent == 0 ? std::ldexp(fraction, -24)
                                                 : std::ldexp(1024 + fraction, exponent - 25);
        return bits >> 15 != 0 ? -size : size;
    }

    std::uint16_t bits;
};

// Calls use(Stored()), for the C++ type of a NumPy type without its byte order.
template <class Use>
void with_type(std::string_view type, const std::string& name, const Use& use) {
    if (type == "f2") return use(Half{});
    if (type == "f4") return use(0.0f);
    if (type == "f8") return use(0.0);
    if (type == "i1") return use(std::int8_t{0});
    if (type == "i2") return use(std::int16_t{0});
    if (type == "i4") return use(std::int32_t{0});
    if (type == "i8") return use(std::int64_t{0});
    if (type == "u1" || type == "b1") return use(std::uint8_t{0});
    if (type == "u2") return use(std::uint16_t{0});
    if (type == "u4") return use(std::uint32_t{0});
    if (type == "u8") return use(std::uint64_t{0});

    const char kind = type.empty() ? '?' : type[0];
    const char* what = kind == 'O'   ? "pickled Python objects, which would run code to load"
                       : kind == 'c' ? "complex numbers: save .real and .imag"
                       : kind == 'V' ? "structured records"
                       : kind == 'U' || kind == 'S' ? "strings"
                       : kind == 'M' || kind == 'm' ? "dates or times"
                       : kind == 'f'                ? "long doubles, which differ between machines"
                                                    : "an unknown type";
    throw FileError(name + ": it holds " + what + " ('" + std::string(type) + "')");
}

// Walks the indices in C order, and gives each one's place in Fortran order.
class FortranPlaces {
  public:
    explicit FortranPlaces(const Shape& shape) {
        std::int64_t stride = 1;
        for (const std::int64_t length : shape) {
            if (length > 1) axes_.insert(axes_.begin(), {length, stride, 0});
            stride *= length;
        }
    }

    std::int64_t next() {
        const std::int64_t place = place_;
        for (Axis& axis : axes_) {
            place_ += axis.stride;
            if (++axis.index < axis.length) break;
            place_ -= axis.stride * std::exchange(axis.index, 0);
        }
        return place;
    }

  private:
    struct Axis {
        std::int64_t length, stride, index;
    };

    std::vector<Axis> axes_;  // the last one first
    std::int64_t place_ = 0;
};

// Long double holds every value of every type exactly. Gives how many values were rounded.
template <class Stored, class T>
std::size_t convert(std::string_view data, const Header& header, const std::string& name,
                    std::vector<T>& values) {
    const bool is_swapped = header.type[0] == '>';
    if (std::is_same_v<Stored, T> && !is_swapped && !header.is_fortran_order) {
        std::copy_n(data.begin(), values.size() * sizeof(T),
                    reinterpret_cast<char*>(values.data()));
        return 0;
    }
    FortranPlaces places(header.shape);
    std::size_t rounded = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t place = header.is_fortran_order ? places.next() : i;
        std::array<char, sizeof(Stored)> bytes{};
        std::memcpy(bytes.data(), &data[place * sizeof(Stored)], sizeof(Stored));
        if (is_swapped) std::reverse(bytes.begin(), bytes.end());
        Stored stored{};
        std::memcpy(&stored, bytes.data(), sizeof stored);

        const auto exact = static_cast<long double>(stored);
        using Limits = std::numeric_limits<T>;
        const bool fits =
            std::is_integral_v<T>
                ? exact >= Limits::lowest() && exact <= Limits::max() && exact == std::floor(exact)
                : std::isinf(static_cast<T>(exact)) == std::isinf(exact);
        if (!fits) {
            throw FileError(name + ", byte " + to_text(header.size + place * sizeof(Stored)) +
                            ": " + to_text(static_cast<double>(exact)) +
                            " does not fit the type that was asked for");
        }
        values[i] = static_cast<T>(exact);
        rounded += values[i] != exact && !std::isnan(exact);
    }
    return rounded;
}

}  // namespace lab::detail::npy
