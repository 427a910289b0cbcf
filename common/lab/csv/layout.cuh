// Finds the table among the first rows: its columns, its header, and where its numbers begin.
#pragma once

#include "dialect.cuh"

namespace lab::detail::csv {

class Layout {
  public:
    Layout(const Text& text, const Sample& sample, const CsvOptions& options, Notes& notes)
        : text_(text), sample_(sample), rows_(sample.rows), options_(options), notes_(notes) {
        find_columns();
        find_header();
        find_first_row();
        name_columns();
    }

    std::size_t width() const { return is_kept.size(); }

    // The numbers in the sample's kept columns.
    auto numbers() const {
        std::vector<std::pair<std::string_view, std::size_t>> cells;
        for (std::size_t r = first_; r < rows_.size(); ++r) {
            for (std::size_t k = 0; k < std::min(width(), rows_[r].size()); ++k) {
                if (is_kept[k] && rows_[r].kinds[k] == Kind::number)
                    cells.emplace_back(rows_[r].fields[k].text, k);
            }
        }
        return cells;
    }

    const char* first_row() const { return rows_[first_].text.data(); }

    std::vector<bool> is_kept;
    std::vector<std::string> names;  // of all columns; empty without a header

  private:
    [[noreturn]] void no_numbers() const {
        if (sample_.problem) std::rethrow_exception(sample_.problem);
        const char* at = rows_.empty() ? text_.view().data() : rows_.back().text.data();
        throw Problem(at, 0,
                      "no column of numbers was found, with " + separator_name(sample_.separator) +
                          " as the separator (--separator, --skip-lines)");
    }

    std::string line_of(const Row& row) const {
        return "line " + to_text(line_number(text_.view(), row.text.data()));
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
                throw Problem(rows_[0].text.data(), 0,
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

    // Tells a name from a mistyped number, such as 1.2.3.
    static bool has_letter(const Row& row) {
        return std::any_of(row.text.begin(), row.text.end(),
                           [](unsigned char c) { return c >= 'A' || c == '%'; });
    }

    // R's write.table gives the column of row names no name.
    bool lacks_first_name(const SampleRow& row) const {
        const auto data = std::find_if(rows_.rbegin(), rows_.rend(),
                                       [&](const auto& r) { return sample_.is_typical(r); });
        const auto is_quoted = [](const Field& field) { return field.is_quoted; };
        const bool has_row_names =
            !is_kept[0] || (is_quoted(data->fields[0]) &&
                            !std::all_of(data->fields.begin(), data->fields.end(), is_quoted));
        return row.size() + 1 == width() && row.count(Kind::word) == row.size() && has_row_names;
    }

    bool is_header(const SampleRow& row) const {
        if (lacks_first_name(row)) return true;
        if (row.size() < width() || row.used() > sample_.width ||
            row.used() < std::min<std::size_t>(2, width()))
            return false;
        return count_kept(row, Kind::word) > count_kept(row, Kind::number) &&
               (kept() > 1 || has_letter(row));
    }

    // Whether its numbers go up in ones, as years and pandas' default names do.
    bool counts_up(const SampleRow& row) const {
        std::vector<long> values;
        for (std::size_t k = 0; k < std::min(width(), row.size()); ++k) {
            if (!is_kept[k] || (k == 0 && row.kinds[k] == Kind::empty)) continue;
            const std::string_view cell = row.fields[k].text;
            if (cell.empty() || cell.size() > 4 || !std::all_of(cell.begin(), cell.end(), is_digit))
                return false;
            values.push_back(std::stol(std::string(cell)));
        }
        return !values.empty() &&
               std::adjacent_find(values.begin(), values.end(),
                                  [](long a, long b) { return b != a + 1; }) == values.end();
    }

    // A header whose names are numbers can show only by how it is written.
    bool is_header_of_numbers(const SampleRow& row, const SampleRow& next) const {
        const auto is_quoted_name = [](const Field& field) {
            return field.is_quoted && field.text.find(',') == std::string_view::npos;
        };
        const bool quotes_names =
            std::all_of(row.fields.begin(), row.fields.end(), is_quoted_name) && row.used() > 0 &&
            !next.fields.back().is_quoted;
        const bool is_from_pandas = starts_with(row.text.substr(1), "0") &&
                                    row.kinds[0] == Kind::empty && next.fields[0].text == "0" &&
                                    counts_up(row);
        return quotes_names || is_from_pandas;
    }

    // A title that a spreadsheet has padded with separators looks like a label without values.
    bool may_be_title(const SampleRow& row) const {
        return !is_data(row) || (row.kinds[0] == Kind::word && row.used() < width());
    }

    // Of several rows of words, such as groups, names and units, it takes the fullest.
    void find_header() {
        if (options_.header == false) return;
        const std::size_t end = options_.skip_lines ? 1 : rows_.size();
        std::size_t fullest = 0;
        for (std::size_t r = 0; r < end && may_be_title(rows_[r]); ++r) {
            const std::size_t filled =
                lacks_first_name(rows_[r]) ? 1 : 1 + rows_[r].size() - rows_[r].count(Kind::empty);
            if (is_header(rows_[r]) && (filled > fullest || width() == 1)) {
                header_ = r;
                fullest = filled;
            }
        }
        if (header_) return;
        std::size_t r = 0;
        while (r + 1 < end && rows_[r].size() < width()) ++r;
        const bool has_next = r + 1 < rows_.size() && is_data(rows_[r]) && is_data(rows_[r + 1]);
        if (options_.header == true || (has_next && is_header_of_numbers(rows_[r], rows_[r + 1]))) {
            header_ = r;
        } else if (has_next && kept() > 1 && counts_up(rows_[r]) && !counts_up(rows_[r + 1])) {
            notes_.push_back(
                line_of(rows_[r]) +
                " counts up, and may be a header (--header yes or no); read as numbers");
        }
    }

    bool is_units(const SampleRow& row) const {
        const auto is_no_unit = [](const Field& field) {
            return field.text.empty() || field.text == "-";
        };
        if (is_data(row))
            return width() > 1 && std::all_of(row.fields.begin(), row.fields.end(), is_no_unit);
        // Over a single column of numbers, a word is as likely to be a mistake.
        const bool is_marked =
            row.kinds[0] == Kind::empty || row.text.find_first_of("([") != std::string_view::npos;
        return row.count(Kind::number) == 0 && (kept() > 1 || is_marked);
    }

    bool is_title(const SampleRow& row) const {
        if (is_data(row) || !has_letter(row)) return false;
        if (row.count(Kind::number) > 0)
            return is_kept[0] && row.kinds[0] == Kind::word && row.used() != width();
        return row.used() != width() &&
               (row.used() == 1 || sample_.separator == CsvOptions::blanks);
    }

    void find_first_row() {
        first_ = header_ ? *header_ + 1 : 0;
        while (first_ < rows_.size() && !options_.skip_lines &&
               (header_ ? is_units(rows_[first_]) : is_title(rows_[first_]))) {
            ++first_;
        }
        if (first_ == rows_.size()) no_numbers();

        constexpr std::size_t most_named = 10;
        for (std::size_t r = 0; r < std::min(first_, most_named); ++r) {
            if (header_ != r)
                notes_.push_back("skipped " + line_of(rows_[r]) +
                                 " (--skip-lines): " + shown(rows_[r].text));
        }
        if (first_ > most_named)
            notes_.push_back("skipped all else above " + line_of(rows_[first_]));
        notes_.push_back(header_ ? line_of(rows_[*header_]) + " is the header"
                                 : "there is no header");

        const SampleRow& top = rows_[first_];
        if (!header_ && !top.has_values() && top.used() != width() && first_ + 1 < rows_.size()) {
            const SampleRow& next = rows_[first_ + 1];
            throw Problem(next.text.data(), std::min(top.used(), next.size()),
                          "this row has " + counted(next.size(), "field") + ", but " +
                              line_of(top) + " has " + counted(top.used(), "name") +
                              ". If that is a title, use --skip-lines");
        }
    }

    std::string name_in(const Field& field) const {
        std::string name = text_.to_utf8(field.text);
        for (std::size_t i = 0; field.is_quoted && (i = name.find("\"\"", i)) != std::string::npos;
             ++i)
            name.erase(i, 1);
        if (name.size() > 1 && name[0] == '\'' && looks_like_formula(name.substr(1)))
            name.erase(0, 1);
        return name;
    }

    void name_columns() {
        if (header_) {
            const SampleRow& header = rows_[*header_];
            if (lacks_first_name(header)) names.emplace_back();
            for (std::size_t k = 0; k < header.used(); ++k)
                names.push_back(name_in(header.fields[k]));
            is_kept.resize(std::max(width(), names.size()), true);  // a named column may be empty
            names.resize(width());
            const bool has_row_names =
                width() > 1 && names[0].empty() && std::count(names.begin(), names.end(), "") == 1;
            if (has_row_names && !options_.leave_out &&
                kept() > static_cast<std::size_t>(is_kept[0]))
                is_kept[0] = false;
        }
        if (kept() == 0) no_numbers();
        for (std::size_t k = 0; k < width(); ++k) {
            if (is_kept[k]) continue;
            const std::string name = names.empty()      ? ""
                                     : names[k].empty() ? ", the row names"
                                                        : ", " + shown(names[k]);
            const SampleRow& top = rows_[first_];
            notes_.push_back("left out column " + to_text(k + 1) + name + " (--leave-out)" +
                             (k < top.size() ? ", which begins " + shown(top.fields[k].text) : ""));
        }
        if (sample_.width > width())
            notes_.push_back("ignored the separators at the end of each row");
    }

    const Text& text_;
    const Sample& sample_;
    const std::vector<SampleRow>& rows_;
    const CsvOptions& options_;
    Notes& notes_;
    std::optional<std::size_t> header_;
    std::size_t first_ = 0;
};

}  // namespace lab::detail::csv
