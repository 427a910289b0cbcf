// What is wrong with a CSV file, and where. Lines are counted only when someone needs to know.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "../text.cuh"

namespace lab::detail::csv {

struct Problem : std::runtime_error {
    Problem(const char* at, std::size_t column, const std::string& text)
        : std::runtime_error(text), at(at), column(column) {}

    Problem(std::string_view piece, std::size_t column, const std::string& text)
        : Problem(piece.begin(), column, text) {}

    const char* at;
    std::size_t column;  // counting from 0
};

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }

inline bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

// Counting from 1. A line ends in LF, CRLF or CR.
inline std::size_t line_number(std::string_view text, const char* at) {
    std::size_t line = 1;
    for (const char* p = text.data(); p < at; ++p) {
        line += *p == '\r' || (*p == '\n' && (p == text.data() || p[-1] != '\r'));
    }
    return line;
}

inline std::string counted(std::size_t count, const std::string& noun) {
    return to_text(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace lab::detail::csv
