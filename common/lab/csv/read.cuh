// Reads a table of numbers as people save it. docs/files.md says what is detected, and how.
#pragma once

#include "../file_access.cuh"
#include "../tensor/host_tensor.cuh"
#include "body.cuh"
#include "instruments.cuh"
#include "margins.cuh"
#include "tables.cuh"

namespace lab {
namespace detail::csv {

inline void check_options(const CsvOptions& options) {
    if (options.decimal && *options.decimal != '.' && *options.decimal != ',') {
        throw std::invalid_argument("CsvOptions: decimal must be a point or a comma");
    }
}

inline void check_separator(char separator, const char* at) {
    const bool is_letter =
        (separator >= 'a' && separator <= 'z') || (separator >= 'A' && separator <= 'Z');
    if (is_digit(separator) || is_letter ||
        std::string_view("\"\r.+-()_").find(separator) != std::string_view::npos) {
        throw Problem(at, 0,
                      shown({&separator, 1}) + " cannot be a separator: it may be part of a field");
    }
}

inline std::string line_ends(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos) return "a single line";
    const char* kind = text[first] == '\n'                       ? "LF"
                       : starts_with(text.substr(first), "\r\n") ? "CRLF"
                                                                 : "CR";
    return kind + std::string(is_line_end(text.back()) ? " line ends"
                                                       : " line ends, but none at the very end");
}

inline void check_shape(const Shape& shape, const CsvOptions& options, std::string_view body) {
    if (options.columns && *options.columns != shape[1]) {
        throw Problem(body, 0,
                      "there are " + counted(shape[1], "column") + " of numbers, not " +
                          to_text(*options.columns));
    }
    if (options.rows && *options.rows != shape[0]) {
        throw Problem(
            body.data() + body.size() - 1, 0,
            "there are " + counted(shape[0], "row") + " of numbers, not " + to_text(*options.rows));
    }
}

// Two tables that would otherwise pass for one: a header of years looks like any row, and a small
// table above a larger one looks like titles.
inline void check_is_one_table(std::string_view text, const Sample& sample, const Layout& layout,
                               const CsvOptions& options, Notes& notes) {
    const std::size_t first = layout.first_row() - text.data();
    if (!options.header && std::any_of(sample.rows.begin(), sample.rows.end(), names_years)) {
        const char* const second =
            Outline(text.substr(first), sample.separator, options).under_years;
        if (second != nullptr) {
            throw Problem(second, 0,
                          "these years head another table. If not, use --header yes or no");
        }
    }
    const std::string_view top = text.substr(0, text.find_first_of("\r\n", first));
    if (Outline(top, sample.separator, options).starts.size() > 1)
        notes.emplace_back("the skipped lines may hold a table of their own (--table 1)");
}

template <class T>
HostTensor<T> parse_table(const Text& whole, std::string_view text, const Sample& sample,
                          const CsvOptions& options, Notes& notes, std::size_t piece_size) {
    const Layout layout(whole, sample, options, notes);
    check_is_one_table(text, sample, layout, options, notes);
    const NumberStyle style = detect_style(layout.numbers(), sample.separator, options, notes);

    const std::string_view rows = text.substr(layout.first_row() - text.data());
    Body<T> body = BodyParser<T>(rows, sample.separator, style, layout, options).parse(piece_size);
    RowReader above(text, sample.separator, options);
    for (Row row; above.at < rows.data();) above.read(row);
    Skipped skipped = above.skipped;
    skipped.add(body.skipped);
    if (!options.comment && !layout.is_kept[0] && !skipped.may_be_row.empty() &&
        skipped.may_be_row.data() > layout.top()) {
        throw Problem(skipped.may_be_row, 0,
                      shown(skipped.may_be_row) +
                          " is a comment (--comment '#'), or a row (--comment none): say which");
    }

    const auto columns = std::count(layout.is_kept.begin(), layout.is_kept.end(), true);
    HostTensor<T> table{{static_cast<std::int64_t>(body.values.size()) / columns, columns},
                        std::move(body.values)};
    check_shape(table.shape, options, rows);
    for (std::size_t k = 0; k < layout.names.size(); ++k) {
        if (layout.is_kept[k]) table.names.push_back(layout.names[k]);
    }
    table.summary = {"CSV in " + whole.description() + ", with " + line_ends(whole.view()),
                     "separated by " + separator_name(sample.separator) + ", with a decimal " +
                         (style.decimal == '.' ? "point" : "comma")};
    table.summary.insert(table.summary.end(), notes.begin(), notes.end());
    const auto mention = [&](const char* verb, std::size_t count, const char* noun,
                             const char* rest) {
        if (count > 0) table.summary.push_back(verb + counted(count, noun) + rest);
    };
    mention("skipped ", skipped.comments, "comment line", " (--comment)");
    mention("skipped ", skipped.blank_rows, "blank row", "");
    mention("read ", body.missing, "missing value", " as NaN");
    return table;
}

template <class T>
HostTensor<T> parse(const Text& whole, CsvOptions options, Notes& notes,
                    std::size_t piece_size = 1 << 20) {
    whole.check_is_text();
    std::string_view text = without_margins(whole.view(), options, notes);
    if (options.separator) check_separator(*options.separator, whole.view().begin());
    const auto sample_of = [&](std::string_view part, Notes& said) {
        return options.separator ? Sample(part, *options.separator, options)
                                 : detect_separator(part, options, said);
    };
    if (Notes unsaid; options.table)
        text = chosen_table(text, sample_of(text, unsaid).separator, options, notes);
    text = without_total(text, options, notes);
    Sample sample = sample_of(text, notes);
    drop_settings_in_header(sample, options, notes);
    drop_settings_beside(sample, options, notes);
    try {
        return parse_table<T>(whole, text, sample, options, notes, piece_size);
    } catch (const Problem& problem) {
        throw Problem(problem.at, problem.column,
                      problem.what() +
                          ways_around(problem.at, whole.view(), text, sample.separator, options));
    }
}

}  // namespace detail::csv

// Gives a tensor of shape (rows, columns), or throws a FileError. `name` is for its message.
template <class T>
HostTensor<T> parse_csv(std::string_view bytes, const CsvOptions& options = {},
                        const std::string& name = "CSV") {
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                  "CSV is read as float or double, which have a NaN");
    using namespace detail::csv;
    check_options(options);
    const Text text(bytes, options.encoding);
    Notes notes;
    try {
        return parse<T>(text, options, notes);
    } catch (const Problem& problem) {
        // What was detected on the way may be the real cause.
        std::string message = name + ", line " + to_text(line_number(text.view(), problem.at)) +
                              ", column " + to_text(problem.column + 1) + ": " + problem.what();
        for (const std::string& note : notes) message += "\n  so far: " + note;
        throw FileError(message);
    }
}

template <class T>
HostTensor<T> read_csv(const std::string& path, const CsvOptions& options = {}) {
    return parse_csv<T>(detail::FileBytes(path).view(), options, path);
}

}  // namespace lab
