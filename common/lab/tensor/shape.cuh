// A tensor's shape, and the check that it is a possible one.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace lab {

// The length of each axis; the last is contiguous in memory. {} is the shape of a single value.
using Shape = std::vector<std::int64_t>;

// As NumPy prints it: (3, 2), (3,) or ().
inline std::string to_string(const Shape& shape) {
    std::string text;
    for (const std::int64_t length : shape) {
        text += (text.empty() ? "" : ", ") + std::to_string(length);
    }
    return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

// Throws if a length is negative, or if the size in bytes would not fit in 63 bits.
inline std::int64_t element_count(const Shape& shape, std::size_t element_bytes = 1) {
    const std::int64_t most = INT64_MAX / static_cast<std::int64_t>(element_bytes);
    std::int64_t count = 1;
    bool empty = false;
    for (const std::int64_t length : shape) {
        if (length < 0) {
            throw std::invalid_argument("shape " + to_string(shape) + " has a negative length");
        }
        if (length > most / count) {
            throw std::length_error("shape " + to_string(shape) +
                                    " is too large: its size overflows");
        }
        empty = empty || length == 0;
        if (length != 0) count *= length;
    }
    return empty ? 0 : count;
}

}  // namespace lab
