// Chooses among the separators that cut a file into rows with numbers.
//
// To count the numbers is not enough, because a wrong separator makes some: a comma finds a 5 in
// North;21,5 and blanks find a 7 in "run 7". So this looks at where each reading's numbers lie.
#pragma once

#include "encoding.cuh"
#include "reading.cuh"

namespace lab::detail::csv {

inline std::string separator_name(char separator) {
    switch (separator) {
    case ',':
        return "commas";
    case ';':
        return "semicolons";
    case '\t':
        return "tabs";
    case CsvOptions::blanks:
        return "blanks";
    case CsvOptions::one_column:
        return "nothing";
    default:
        return shown({&separator, 1});
    }
}

[[noreturn]] inline void refuse_both(const Reading& one, const Reading& other) {
    const auto choice = [](const Reading& reading) {
        const std::map<char, std::string> words{
            {'\t', "tab"}, {';', "semicolon"}, {'|', "'|'"}, {',', "comma"}, {' ', "blanks"}};
        const char separator = reading.sample.separator;
        return separator_name(separator) + " (--separator " + words.at(separator) + ")";
    };
    throw Problem(one.values.front(), 0,
                  "the columns are separated by " + choice(one) + ", or by " + choice(other) +
                      ", which give other numbers: say which");
}

// Labels are full of blanks, so these separate only where the other reading is in doubt.
inline bool blanks_win(const Reading& other, const Reading& blanks) {
    if (other.joins_numbers() && other.values.empty()) return true;
    if (other.has_better_header(blanks) || !blanks.explains(other)) return false;
    if (other.joins_numbers()) return true;
    if (!other.header.empty() && !blanks.has_better_header(other)) return false;
    if (other.values.empty()) return other.has_numbers() && !blanks.is_ragged;
    if (other.may_be_one_column || !blanks.has_number_split_by(other)) return false;
    // Such as North 21,5, which looks just like run 7,5.
    if (other.is_ragged != blanks.is_ragged) return other.is_ragged;
    if (blanks.even_rows > other.even_rows + 1) return true;  // one more may be a title
    if (other.tears_quotes != blanks.tears_quotes) return other.tears_quotes;
    if (!blanks.header.empty()) return true;
    if (!blanks.has_comma_in_word) refuse_both(other, blanks);
    return false;
}

// `first` has the separator that is less likely to be part of a field.
inline bool second_wins(const Reading& first, const Reading& second) {
    if (second.sample.separator == CsvOptions::blanks) return blanks_win(first, second);
    if (first.has_better_header(second)) return false;
    const bool first_explains = first.explains(second), second_explains = second.explains(first);
    const bool splits_number = first.has_number_split_by(second);
    if (second.has_better_header(first)) {
        // That header may be a title, above rows such as North;21,5.
        if (splits_number && first_explains && !first.is_ragged) refuse_both(second, first);
        return true;
    }
    if (splits_number) return false;
    if (first_explains && second_explains) return second.words < first.words;
    if (first_explains != second_explains) return second_explains;
    if (first.is_ragged != second.is_ragged) return first.is_ragged;
    if (first.sample.separator != '\t' && first.values.size() <= second.values.size())
        refuse_both(first, second);
    return false;
}

// Whether the separator cuts a header and all below it alike, although it finds no number.
inline bool is_even_table_of_words(const Sample& sample) {
    const auto is_even = [&](const Row& row) { return row.size() == sample.rows[0].size(); };
    return sample.rows.size() > 1 && sample.rows[0].size() > 1 && sample.width == 0 &&
           sample.rows[0].text.find(',') == std::string_view::npos &&
           sample.rows[0].text.find("; ") == std::string_view::npos &&  // as a title may have
           std::all_of(sample.rows.begin(), sample.rows.end(), is_even);
}

// Gives nothing if no separator makes several columns.
inline std::optional<Sample> likeliest_cut(std::string_view text, const CsvOptions& options) {
    std::vector<Reading> readings;
    std::optional<Sample> only_words;
    const std::string_view start = text.substr(0, 2 * field_limit);
    // In order of preference: a comma or a blank may well be inside a field.
    for (const std::string_view marks : {"\t", ";", "|", ",", " \t"}) {
        if (start.find(marks.front()) == start.npos && start.find(marks.back()) == start.npos)
            continue;
        Sample sample(text, marks.front(), options);
        if (sample.width > 1) {
            readings.emplace_back(std::move(sample));
        } else if (marks.front() != ',' && marks.front() != CsvOptions::blanks &&
                   is_even_table_of_words(sample)) {
            only_words = std::move(sample);
        }
    }
    std::size_t most_cut = 0;
    for (const Reading& reading : readings) most_cut = std::max(most_cut, reading.rows_cut);
    Reading* best = nullptr;
    for (Reading& reading : readings) {
        if (2 * reading.rows_cut <= most_cut) continue;  // it is in a title, or in a few labels
        // Under Mass;Place, nothing may make a column of the 21 in 21,5 kg;Ulm.
        if (only_words && reading.header.empty() &&
            !reading.sample.is_typical(reading.sample.rows[0]))
            continue;
        if (best == nullptr || second_wins(*best, reading)) best = &reading;
    }
    if (best == nullptr) return only_words;
    return std::move(best->sample);
}

}  // namespace lab::detail::csv
