// What a caller may state about a CSV file. Whatever is left unset is detected.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lab {

enum class Encoding : std::uint8_t { utf8, utf16_le, utf16_be, windows_1252 };

struct CsvOptions {
    static constexpr char blanks = ' ';       // as a separator: any run of spaces and tabs
    static constexpr char one_column = '\n';  // as a separator: there is none

    static constexpr char no_comments = '\n';

    std::optional<char> separator;
    std::optional<char> decimal;  // '.' or ','. The other one may then separate thousands
    std::optional<Encoding> encoding;
    std::optional<bool> header;
    std::optional<std::size_t> skip_lines;              // at the top, before any header
    std::optional<std::size_t> skip_last;               // lines at the end, blank ones aside
    std::optional<std::vector<std::size_t>> leave_out;  // columns, counting from 1
    std::optional<std::int64_t> rows, columns;          // the shape that the result must have
    std::optional<char> comment;                        // begins a line to skip; usually '#'
    std::vector<std::string> missing;                   // more spellings of a missing value
    unsigned threads = 0;                               // 0 for one a core
    std::optional<std::size_t> table;                   // of a file with several, counting from 1
};

}  // namespace lab
