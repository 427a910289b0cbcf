// Numbers as text, the same on every machine and in every locale.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace lab {

// The shortest text that reads back as exactly this value. A NaN's sign differs between a CPU and
// a GPU, and means nothing, so it is left out.
template <class T>
std::string to_text(T value) {
    if (std::isnan(static_cast<double>(value))) return "nan";
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

template <class T>
std::string join(const std::vector<T>& values, const std::string& separator = ", ") {
    std::string text;
    for (const T& value : values) text += (text.empty() ? "" : separator) + to_text(value);
    return text;
}

template <class T>
void print_matrix(const std::vector<T>& values, std::size_t columns) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool ends_row = (i + 1) % columns == 0;
        std::printf("  %s%s", to_text(values[i]).c_str(), ends_row ? "\n" : "");
    }
}

}  // namespace lab
