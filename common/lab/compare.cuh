// Comparing a kernel's output with a host reference, so that wrong output cannot pass.
#pragma once

#include <cstring>
#include <type_traits>

#include "tensor.cuh"
#include "text.cuh"

namespace lab {

class Mismatch : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

// An element may be off by absolute + relative * |expected|. By default it must be equal.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
    bool nan_is_expected = false;  // lets a NaN pass where the reference has one too
};

constexpr Tolerance expect_nan{0, 0, true};

namespace detail {

// For floats a NaN that no arithmetic produces, so that `out[i] += x` cannot wash it out.
// For integers a value far from zero, since -1 is often a real answer.
template <class T>
constexpr int poison_byte = std::is_floating_point_v<T> ? 0xff : 0xa5;

template <class T>
bool is_poison(T value) {
    std::array<unsigned char, sizeof(T)> bytes{}, poisoned{};
    std::memcpy(bytes.data(), &value, sizeof value);
    poisoned.fill(poison_byte<T>);
    return bytes == poisoned;
}

template <class T>
bool agrees(T actual, T expected, Tolerance tolerance) {
    if (actual == expected) return true;
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(actual)) {
            return tolerance.nan_is_expected && std::isnan(expected) && !is_poison(actual);
        }
        if (!std::isfinite(actual) || !std::isfinite(expected)) return false;
    }
    // Long double holds every 64-bit integer, where double would make neighbours equal.
    const long double error = std::fabs(static_cast<long double>(actual) - expected);
    const long double scale = std::fabs(static_cast<long double>(expected));
    return !is_poison(actual) && error <= tolerance.absolute + tolerance.relative * scale;
}

}  // namespace detail

// Fills a buffer with a value that gives away every element that a kernel then fails to write.
template <class T>
void poison(T* data, std::int64_t count) {
    void* bytes = data;
    check(cudaMemset(bytes, detail::poison_byte<T>, count * sizeof(T)), "poisoning a buffer");
}

template <class T>
void poison(Tensor<T>& tensor) {
    poison(tensor.data(), tensor.size());
}

// Throws a Mismatch that names the first wrong element.
template <class T>
void compare(const std::string& name, const std::vector<T>& actual, const std::vector<T>& expected,
             Tolerance tolerance = {}) {
    if (actual.size() != expected.size()) {
        throw Mismatch(name + ": " + to_text(actual.size()) + " elements, but the reference has " +
                       to_text(expected.size()));
    }
    std::size_t wrong = 0, first = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (!detail::agrees(actual[i], expected[i], tolerance) && wrong++ == 0) first = i;
    }
    if (wrong == 0) return;
    const std::string found =
        detail::is_poison(actual[first]) ? "was never written" : "is " + to_text(actual[first]);
    throw Mismatch(name + ": element " + to_text(first) + " " + found + ", but the reference has " +
                   to_text(expected[first]) + " (" + to_text(wrong) + " of " +
                   to_text(actual.size()) + " are wrong)");
}

}  // namespace lab
