// What one cell holds: a number, a missing value, or a word. No locale has a say in it.
#pragma once

#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

#include "options.cuh"
#include "problem.cuh"

namespace lab::detail::csv {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

// Such as #DIV/0!, #NAME? and #N/A, in any of a spreadsheet's languages.
inline bool is_spreadsheet_error(std::string_view cell) {
    if (cell.size() < 4 || cell.size() > 24 || cell[0] != '#') return false;
    if (cell.size() == 4 && starts_with(cell, "#N/")) return true;
    const auto is_prose = [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); };
    return (cell.back() == '!' || cell.back() == '?') &&
           std::none_of(cell.begin(), cell.end(), is_prose);
}

inline bool is_missing(std::string_view cell, const CsvOptions& options) {
    static constexpr std::array<std::string_view, 26> usual{
        "na",       "n/a", "n.a.",   "<na>",    "nan",     "null",     "none", "missing", "\\n",
        "?",        ".",   "..",     "-",       "--",      "---",      "—",    "#n/a",    "#na",
        "#n/a n/a", "#nv", "1.#ind", "-1.#ind", "1.#qnan", "-1.#qnan", "-nan", "nat"};
    if (cell.find_first_not_of('*') == std::string_view::npos) return true;  // empty too
    if (is_spreadsheet_error(cell)) return true;
    const auto& more = options.missing;
    if (std::find(more.begin(), more.end(), cell) != more.end()) return true;
    return cell.size() <= 8 &&
           std::find(usual.begin(), usual.end(), lower_case(cell)) != usual.end();
}

// A spreadsheet would run such a cell. An apostrophe before it keeps it text.
inline bool looks_like_formula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" '");
    return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

struct NumberStyle {
    char other_mark() const { return decimal == '.' ? ',' : '.'; }

    char decimal = '.';
    bool has_thousands = false;   // whether the other mark may separate them
    bool has_accounting = false;  // whether (5) and 5- are negative
};

inline bool is_accounting_negative(std::string_view cell) {
    if (cell.size() > 2 && cell[0] == '(' && cell.back() == ')') return is_digit(cell[1]);
    return cell.size() > 1 && cell.back() == '-' && is_digit(cell[0]);
}

// The length of the thousands separator that `text` begins with, if three digits follow it.
inline std::size_t thousands_mark(std::string_view text, NumberStyle style) {
    const char other = style.has_thousands ? style.other_mark() : ' ';
    // After the plain space: no-break in two encodings, narrow, thin, and Swiss apostrophes.
    for (const std::string_view mark : std::initializer_list<std::string_view>{
             {&other, 1}, " ", "\u00a0", "\xa0", "\u202f", "\u2009", "'", "\u2019"}) {
        if (!starts_with(text, mark)) continue;
        const std::string_view after = text.substr(mark.size(), 4);
        return std::find_if_not(after.begin(), after.end(), is_digit) - after.begin() == 3
                   ? mark.size()
                   : 0;
    }
    return 0;
}

// As from_chars wants it: no plus sign, no thousands, a decimal point. Empty if it cannot be one.
inline std::string plain_spelling(std::string_view cell, NumberStyle style) {
    std::string plain;
    if (style.has_accounting && is_accounting_negative(cell)) {
        cell = cell[0] == '(' ? cell.substr(1, cell.size() - 2) : cell.substr(0, cell.size() - 1);
        plain = "-";
    }
    for (const std::string_view sign : {"+", "-", "\u2212"}) {
        if (!starts_with(cell, sign)) continue;
        cell.remove_prefix(sign.size());
        if (starts_with(cell, "-")) return "";
        plain = sign == "+" ? "" : "-";
        break;
    }
    const std::size_t digits = std::find_if_not(cell.begin(), cell.end(), is_digit) - cell.begin();
    const bool may_group = digits >= 1 && digits <= 3 && cell[0] != '0';
    plain += cell.substr(0, digits);
    cell.remove_prefix(digits);
    while (const std::size_t mark = may_group ? thousands_mark(cell, style) : 0) {
        plain += cell.substr(mark, 3);
        cell.remove_prefix(mark + 3);
    }
    const bool has_fraction = starts_with(cell, {&style.decimal, 1});
    for (const char c : cell) {
        if (c == style.other_mark()) return "";
        const bool is_fortran_exponent = has_fraction && (c == 'D' || c == 'd');
        plain += c == style.decimal ? '.' : is_fortran_exponent ? 'e' : c;
    }
    return plain;
}

enum class Parsed : std::uint8_t { number, not_a_number, too_large };

template <class T>
Parsed parse_number(std::string_view cell, NumberStyle style, T& value) {
    const std::string plain = plain_spelling(cell, style);
    const char* const end = plain.data() + plain.size();
    const auto [stop, error] = std::from_chars(plain.data(), end, value);
    if (stop != end || error == std::errc::invalid_argument) return Parsed::not_a_number;
    if (error == std::errc()) return Parsed::number;
    // from_chars refuses a number that is too small as well, which should simply be rounded.
    static const locale_t neutral = newlocale(LC_ALL_MASK, "C", nullptr);
    value = sizeof(T) == 4 ? strtof_l(plain.c_str(), nullptr, neutral)
                           : strtod_l(plain.c_str(), nullptr, neutral);
    return std::isinf(value) ? Parsed::too_large : Parsed::number;
}

inline bool is_number(std::string_view cell, char decimal) {
    double value = 0;
    return parse_number(cell, {decimal, true, true}, value) != Parsed::not_a_number;
}

enum class Kind : std::uint8_t { empty, missing, number, word };

// For detection, before the decimal mark is known.
inline Kind kind_of(std::string_view cell, const CsvOptions& options) {
    if (cell.empty()) return Kind::empty;
    if (is_missing(cell, options)) return Kind::missing;
    return is_number(cell, '.') || is_number(cell, ',') ? Kind::number : Kind::word;
}

}  // namespace lab::detail::csv
