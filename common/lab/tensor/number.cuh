// A factory's numeric argument, held without loss until the element type is known.
// A plain int64 parameter would turn a step of 0.5 into 0 before anything could object.
#pragma once

#include <limits>
#include <stdexcept>
#include <type_traits>

#include "../text.cuh"

namespace lab {

class Number {
  public:
    // Implicit on purpose: callers just write 3 or 0.5.
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    Number(T value) : value_(value) {}

    // `name` is for the message, as in "arange: step".
    double finite(const std::string& name) const {
        const auto value = static_cast<double>(value_);
        if (!std::isfinite(value)) refuse(name, "is not finite");
        return value;
    }

    Number rounded_down() const { return std::floor(value_); }

    // Rounds to a floating-point type. To an integer type it converts exactly, or throws.
    template <class T>
    T as(const std::string& name) const {
        if constexpr (std::is_integral_v<T>) {
            if (std::floor(value_) != value_) refuse(name, "is not a whole number");
            if (value_ < std::numeric_limits<T>::min() || value_ > std::numeric_limits<T>::max()) {
                refuse(name, "does not fit in " + to_text(8 * sizeof(T)) + " bits");
            }
        }
        return static_cast<T>(value_);
    }

  private:
    [[noreturn]] void refuse(const std::string& name, const std::string& problem) const {
        throw std::invalid_argument(name + " (" + to_text(static_cast<double>(value_)) + ") " +
                                    problem);
    }

    static_assert(std::numeric_limits<long double>::digits >= 64, "must hold any int64 exactly");
    long double value_;
};

}  // namespace lab
