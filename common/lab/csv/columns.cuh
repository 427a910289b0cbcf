// Which columns hold numbers, and what that makes of a row: data, a header, units or a title.
#pragma once

#include <functional>

#include "dialect.cuh"

namespace lab::detail::csv {

// Such as Country,2019,2020.
inline bool names_years(const SampleRow& row) {
    std::vector<std::string_view> years;
    for (std::size_t k = 0; k < row.size(); ++k) {
        if (row.kinds[k] == Kind::number) years.push_back(row.fields[k].text);
    }
    const auto is_year = [](std::string_view cell) {
        return cell.size() == 4 && cell >= "1800" && cell < "2200" &&
               std::all_of(cell.begin(), cell.end(), is_digit);
    };
    return row.kinds[0] != Kind::number && years.size() > 1 &&
           std::all_of(years.begin(), years.end(), is_year) &&
           std::adjacent_find(years.begin(), years.end(), std::greater_equal<>()) == years.end();
}

class Columns {
  public:
    Columns(const Text& text, const Sample& sample, const CsvOptions& options)
        : text_(text), sample_(sample), rows_(sample.rows), options_(options) {
        find_columns();
    }

    std::size_t width() const { return is_kept.size(); }

    std::vector<bool> is_kept;

  protected:
    [[noreturn]] void no_numbers() const {
        if (sample_.problem) std::rethrow_exception(sample_.problem);
        const char* at = rows_.empty() ? text_.view().data() : rows_.back().text.data();
        throw Problem(at, 0,
                      "the file has no rows of numbers. If it should, try --separator, "
                      "--skip-lines or --comment none");
    }

    // A few words among numbers are mistakes, and must not cost the column.
    void find_columns() {
        std::vector<std::size_t> numbers(sample_.width), words(sample_.width);
        std::size_t used = 0;
        for (const SampleRow& row : rows_) {
            if (!sample_.is_typical(row)) continue;
            used = std::max(used, row.used());
            for (std::size_t k = 0; k < row.size(); ++k) {
                numbers[k] += row.kinds[k] == Kind::number;
                words[k] += row.kinds[k] == Kind::word;
            }
        }
        for (std::size_t k = 0; k < used; ++k)
            is_kept.push_back(options_.leave_out || words[k] <= 3 * numbers[k]);
        if (used == 0) no_numbers();
        for (const std::size_t column : options_.leave_out.value_or(std::vector<std::size_t>())) {
            if (column < 1 || column > used) {
                throw Problem(rows_[0].text, 0,
                              "there is no column " + to_text(column) + " to leave out");
            }
            is_kept[column - 1] = false;
        }
    }

    std::size_t count_kept(const SampleRow& row, Kind kind) const {
        std::size_t count = 0;
        for (std::size_t k = 0; k < std::min(width(), row.size()); ++k)
            count += is_kept[k] && row.kinds[k] == kind;
        return count;
    }

    std::size_t kept() const { return std::count(is_kept.begin(), is_kept.end(), true); }

    bool is_data(const SampleRow& row) const {
        return row.size() >= width() && row.used() <= width() && count_kept(row, Kind::word) == 0;
    }

    // Tells a name or a unit from a mistyped number, such as 1.2.3 or 2.5x.
    static bool begins_like_number(const Field& field) {
        const std::size_t first = field.text.find_first_not_of("+-.");
        return first != std::string_view::npos && is_digit(field.text[first]) &&
               !starts_with(field.text, "1/");
    }

    // Tells a title from a row with the wrong separator.
    static bool has_letter(const Row& row) {
        return std::any_of(row.text.begin(), row.text.end(),
                           [](unsigned char c) { return c >= 'A' || c == '%'; });
    }

    // R's write.table gives the column of row names no name.
    bool lacks_first_name(const SampleRow& row) const {
        const auto data = std::find_if(rows_.rbegin(), rows_.rend(),
                                       [&](const auto& r) { return sample_.is_typical(r); });
        const auto is_quoted = [](const Field& field) { return field.is_quoted; };
        const bool is_numbered = sample_.separator != CsvOptions::blanks && row.size() > 1 &&
                                 &row == &rows_[0] && rows_.size() > 2 &&
                                 rows_[1].fields[0].text == "1" && rows_[2].fields[0].text == "2";
        const bool has_row_names =
            !is_kept[0] || is_numbered ||
            (is_quoted(row.fields[0]) && is_quoted(data->fields[0]) &&
             !std::all_of(data->fields.begin(), data->fields.end(), is_quoted));
        return row.size() + 1 == width() && row.count(Kind::word) == row.size() && has_row_names;
    }

    bool is_header(const SampleRow& row) const {
        if (lacks_first_name(row)) return true;
        if (row.size() < width() || row.used() > sample_.width ||
            row.used() < std::min<std::size_t>(2, width()))
            return false;
        return count_kept(row, Kind::word) > count_kept(row, Kind::number) &&
               (kept() > 1 ||
                std::none_of(row.fields.begin(), row.fields.end(), begins_like_number));
    }

    // Whether its numbers are whole and go up in equal steps, as years and wavelengths do.
    bool counts_up(const SampleRow& row) const {
        std::vector<long> values;
        for (std::size_t k = 0; k < std::min(width(), row.size()); ++k) {
            if (!is_kept[k] || (k == 0 && row.kinds[k] == Kind::empty)) continue;
            const std::string_view cell = row.fields[k].text;
            if (cell.empty() || cell.size() > 4 || !std::all_of(cell.begin(), cell.end(), is_digit))
                return false;
            values.push_back(std::stol(std::string(cell)));
        }
        const long step = values.size() > 2 ? std::max(1L, values[1] - values[0]) : 1;
        const auto is_out_of_step = [&](long a, long b) { return b != a + step; };
        return !values.empty() &&
               std::adjacent_find(values.begin(), values.end(), is_out_of_step) == values.end();
    }

    // A header whose names are numbers can show only by how it is written.
    bool is_header_of_numbers(const SampleRow& row, const SampleRow& next) const {
        const auto is_quoted_name = [](const Field& field) {
            return field.is_quoted && field.text.find(',') == std::string_view::npos;
        };
        const bool quotes_names =
            std::all_of(row.fields.begin(), row.fields.end(), is_quoted_name) && row.used() > 0 &&
            !next.fields.back().is_quoted;
        const bool is_of_years = names_years(row) && !names_years(next);
        const bool is_from_pandas = starts_with(row.text.substr(1), "0") &&
                                    row.kinds[0] == Kind::empty && next.fields[0].text == "0" &&
                                    counts_up(row);
        const bool has_empty_corner = !is_kept[0] && row.kinds[0] == Kind::empty && counts_up(row);
        return is_data(row) ? quotes_names || is_from_pandas || has_empty_corner || is_of_years
                            : is_of_years;
    }

    // A title that a spreadsheet has padded with separators looks like a label without values.
    bool may_be_title(const SampleRow& row) const {
        return !is_data(row) || (row.kinds[0] == Kind::word && row.used() < width());
    }

    // Such as Points,1000, among an instrument's first lines.
    bool is_setting(const SampleRow& row) const {
        return is_kept[0] && row.kinds[0] == Kind::word && row.count(Kind::number) > 0;
    }

    bool is_units(const SampleRow& row) const {
        const auto is_no_unit = [](const Field& field) {
            return field.text.empty() || field.text == "-";
        };
        if (is_data(row))
            return width() > 1 && std::all_of(row.fields.begin(), row.fields.end(), is_no_unit);
        if (row.text.find_first_not_of("-=_ \t,;|") == std::string_view::npos)
            return true;  // a rule
        if (row.size() < width() ||
            std::any_of(row.fields.begin(), row.fields.end(), begins_like_number))
            return false;
        // A lone word is as likely to be a mistake.
        return count_kept(row, Kind::word) > 1 || kept() > 2 ||
               row.text.find_first_of("([") != std::string_view::npos;
    }

    bool is_title(const SampleRow& row) const {
        if (is_data(row) || !has_letter(row)) return false;
        if (row.count(Kind::number) > 0) return is_setting(row) && row.used() != width();
        return row.used() != width() &&
               (row.used() == 1 || sample_.separator == CsvOptions::blanks);
    }

    const Text& text_;
    const Sample& sample_;
    const std::vector<SampleRow>& rows_;
    const CsvOptions& options_;
};

}  // namespace lab::detail::csv
