// Detects the separator and the decimal mark. Where a file has two readings, it says so.
#pragma once

#include "separator.cuh"

namespace lab::detail::csv {

using Notes = std::vector<std::string>;

// Lines such as 1,234 are two columns, or one. `lines` holds each line as a single field.
// Gives nothing if that question does not arise.
inline std::optional<bool> commas_separate(const Sample& lines, const CsvOptions& options,
                                           Notes& notes) {
    const auto is_word = [](const SampleRow& row) { return row.kinds[0] == Kind::word; };
    const auto has_comma = [](const SampleRow& row) {
        return !row.fields[0].is_quoted && row.text.find(',') != std::string_view::npos;
    };
    const auto begin = lines.rows.begin(), end = lines.rows.end();
    const auto body = std::find_if_not(begin, end, is_word),
               example = std::find_if(body, end, has_comma);
    const bool has_heading = body != begin;
    if (example == end || std::any_of(body, end, is_word)) return std::nullopt;
    if (has_heading && (has_comma(*begin) || has_comma(body[-1])))
        return true;  // it names two columns
    if (options.columns) return *options.columns != 1;
    if (options.decimal) return *options.decimal != ',';

    const std::string both = shown(example->text) +
                             " is two columns (--separator comma), or one "
                             "(--separator none, and --decimal comma or point)";
    const auto is_small_fraction = [](const SampleRow& row) {
        return starts_with(row.text, "0,0") && row.text.size() > 3 && is_digit(row.text[3]);
    };
    if (!has_heading && std::none_of(body, end, is_small_fraction)) {
        notes.push_back(both + "; read as two");
        return true;
    }
    // The line above is a title, or the one column's name. No whole number is written 05 or -0.
    const auto suits_one_column = [&](const SampleRow& row) {
        const std::size_t zero = row.text.find(",0");
        const bool is_padded = zero != std::string_view::npos && zero + 2 < row.text.size() &&
                               is_digit(row.text[zero + 2]);
        return !has_comma(row) || is_padded || starts_with(row.text, "-0,");
    };
    if (std::none_of(body, end, suits_one_column))
        throw Problem(example->text, 0, both + ": say which");
    notes.push_back(both + "; read as one");
    return false;
}

// Under a heading of one word, lines such as 1 234 may be one column too.
inline void refuse_spaced_thousands(std::string_view text, const CsvOptions& options) {
    const std::vector<SampleRow> lines = Sample(text, CsvOptions::one_column, options).rows;
    const auto is_word = [](const SampleRow& row) { return row.kinds[0] == Kind::word; };
    if (lines.size() < 2 || !is_word(lines[0]) ||
        lines[0].fields[0].text.find_first_of(" \t") != text.npos ||
        std::any_of(lines.begin() + 1, lines.end(), is_word))
        return;
    throw Problem(
        lines[1].text, 0,
        "blanks separate columns (--separator blanks), or thousands (--separator none): say which");
}

inline Sample detect_separator(std::string_view text, const CsvOptions& options, Notes& notes) {
    std::optional<Sample> best = likeliest_cut(text, options);
    if (best && best->separator == CsvOptions::blanks) refuse_spaced_thousands(text, options);
    if (best && (best->separator != ',' || best->width > 4)) return std::move(*best);

    Sample lines(text, CsvOptions::one_column, options);
    const bool separate = commas_separate(lines, options, notes).value_or(best.has_value());
    return separate ? Sample(text, ',', options) : lines;
}

// `cells` are the numbers of the sample, with their columns.
inline NumberStyle detect_style(const std::vector<std::pair<std::string_view, std::size_t>>& cells,
                                char separator, const CsvOptions& options, Notes& notes) {
    const auto negative = std::find_if(cells.begin(), cells.end(), [](const auto& cell) {
        return is_accounting_negative(cell.first);
    });
    const bool has_accounting = negative != cells.end();
    if (has_accounting)
        notes.push_back("read " + shown(negative->first) + " and its like as negative");
    if (options.decimal) return {*options.decimal, true, has_accounting};

    std::size_t points = 0, commas = 0;  // cells that make sense in only that way
    std::map<char, std::pair<std::string_view, std::size_t>> unclear;  // such as 1,234, by its mark
    for (const auto& [cell, column] : cells) {
        const std::size_t mark = cell.find_first_of(".,");
        if (mark == std::string_view::npos) continue;
        const bool point = is_number(cell, '.'), comma = is_number(cell, ',');
        points += !comma;
        commas += !point;
        if (point && comma) unclear.emplace(cell[mark], std::pair(cell, column));
    }
    NumberStyle style{commas > points ? ',' : '.', false, has_accounting};
    if (points + commas == 0 && !unclear.empty()) {
        const auto [mark, place] = *unclear.begin();  // the comma, if there is one
        const std::string both = "in " + shown(place.first) + " the " + mark +
                                 " marks decimals or thousands (--decimal comma or point)";
        const bool is_conventional = unclear.size() == 1 && (mark == '.' || separator == ';');
        if (!is_conventional) throw Problem(place.first, place.second, both + ": say which");
        if (separator != ',') notes.push_back(both + "; read as decimals");
        style.decimal = mark;
    }
    for (const auto& [cell, column] : cells) {
        if (cell.find(style.other_mark()) == std::string_view::npos ||
            !is_number(cell, style.decimal))
            continue;
        notes.push_back("in " + shown(cell) + " the " + style.other_mark() +
                        " separates thousands (--decimal)");
        style.has_thousands = true;
        break;
    }
    return style;
}

}  // namespace lab::detail::csv
