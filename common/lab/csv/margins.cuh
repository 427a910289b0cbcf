// The lines before and after a table that are cut off before anything is parsed.
#pragma once

#include "dialect.cuh"

namespace lab::detail::csv {

inline std::string_view take_first_line(std::string_view& text) {
    const std::string_view line =
        text.substr(0, std::find_if(text.begin(), text.end(), is_line_end) - text.begin());
    text.remove_prefix(line.size());
    text.remove_prefix(starts_with(text, "\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

// The last line that is not blank. `text` keeps what is before it.
inline std::string_view take_last_line(std::string_view& text) {
    const std::size_t end = text.find_last_not_of(" \t\r\n,;") + 1;
    const std::size_t begin = text.substr(0, end).find_last_of("\r\n") + 1;
    const std::string_view line = text.substr(begin, end - begin);
    text = text.substr(0, begin);
    return line;
}

// Excel's way to name the separator: a first line such as sep=;
inline std::optional<char> take_separator_line(std::string_view& text) {
    std::string_view rest = text.substr(0, 64), line = take_first_line(rest);
    if (starts_with(line, "\"")) line.remove_prefix(1);
    if (line.size() < 5 || lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
    if (line.find_first_not_of(std::string(1, line[4]) + "\" ", 5) != std::string_view::npos)
        return std::nullopt;
    take_first_line(text);
    return line[4];
}

inline bool is_total(std::string_view line) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t\",;")));
    const std::string label =
        lower_case(trimmed(line.substr(0, line.find_first_of("\t\",;:0123456789"))));
    constexpr std::array<std::string_view, 10> totals{"total",  "totals", "grand total", "sum",
                                                      "summe",  "gesamt", "somme",       "suma",
                                                      "totale", "totaal"};
    return std::find(totals.begin(), totals.end(), label) != totals.end();
}

// Gives the table's text. Takes the separator from the file, if that names one and `options` do
// not.
inline std::string_view without_margins(std::string_view whole, CsvOptions& options, Notes& notes) {
    std::string_view text = whole;
    const std::size_t top = options.skip_lines.value_or(0), bottom = options.skip_last.value_or(0);
    for (std::size_t k = 0; k < top && !text.empty(); ++k) take_first_line(text);
    if (top > 0) notes.push_back("skipped the first " + counted(top, "line"));
    if (const std::optional<char> named = take_separator_line(text)) {
        notes.emplace_back("skipped Excel's sep= line");
        if (!options.separator) options.separator = named;
    }

    for (std::size_t k = 0; k < bottom && !text.empty(); ++k) take_last_line(text);
    if (bottom > 0) notes.push_back("skipped the last " + counted(bottom, "line"));
    return text;
}

inline std::string_view without_total(std::string_view text, const CsvOptions& options,
                                      Notes& notes) {
    std::string_view rest = text;
    const std::string_view last = take_last_line(rest);
    if (!options.skip_last && is_total(last) && line_number(rest, rest.end()) > 2) {
        notes.push_back("skipped the last line, as a total (--skip-last 0 keeps it): " +
                        shown(last));
        return rest;
    }
    return text;
}

}  // namespace lab::detail::csv
