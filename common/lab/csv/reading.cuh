// What one separator makes of a file's first rows: where its numbers lie, and how well it fits.
#pragma once

#include "sample.cuh"

namespace lab::detail::csv {

class Reading {
  public:
    explicit Reading(Sample cut) : sample(std::move(cut)) {
        const auto is_typical = [&](const SampleRow& row) { return sample.is_typical(row); };
        const auto body = std::find_if(sample.rows.begin(), sample.rows.end(), is_typical);
        for (auto row = sample.rows.begin(); row != body; ++row) {
            rows_cut += row->size() == sample.width;
            if (names_columns(*row, *body)) header = row->text;
        }
        std::vector<std::ptrdiff_t> lead(sample.width);  // of numbers over words, in each column
        for (auto row = body; row != sample.rows.end(); ++row) {
            if (row->size() != sample.width) continue;
            for (std::size_t k = 0; k < sample.width; ++k)
                lead[k] += (row->kinds[k] == Kind::number) - (row->kinds[k] == Kind::word);
        }
        for (auto row = body; row != sample.rows.end(); ++row) add_row(*row, lead);
    }

    // Whether each of the other's values is made of this reading's numbers, or of parts of them.
    bool explains(const Reading& other) const {
        const char* const end = sample.rows.back().text.end();
        return std::all_of(other.values.begin(), other.values.end(), [&](std::string_view value) {
            return value.end() > end ||
                   (!number_at(&value.front()).empty() && !number_at(&value.back()).empty());
        });
    }

    // Whether one of the other's values is what is left of a number that was cut at its comma.
    bool has_number_split_by(const Reading& other) const {
        return std::any_of(other.values.begin(), other.values.end(), [&](std::string_view value) {
            const std::string_view first = number_at(&value.front()),
                                   last = number_at(&value.back());
            return (!first.empty() && first.begin() < value.begin()) ||
                   (!last.empty() && last.end() > value.end());
        });
    }

    // Whether its header is nearer to the numbers than the other's, which is then a title.
    bool has_better_header(const Reading& other) const {
        return !header.empty() && (other.header.empty() || header.begin() > other.header.begin());
    }

    // Whether most rows have a field such as "1 2", and not all of those are like "1 234".
    bool joins_numbers() const { return has_joined_word_ && 2 * joined_rows_ > body_rows_; }

    bool has_numbers() const { return !numbers_.empty(); }

    Sample sample;
    std::string_view header;               // the last row of names above the numbers
    std::vector<std::string_view> values;  // the numbers in columns that hold mostly numbers
    std::size_t rows_cut = 0;              // into two fields or more, titles aside
    std::size_t even_rows = 0, words = 0;
    bool is_ragged = false, tears_quotes = false, has_comma_in_word = false;
    bool may_be_one_column = true;  // whether each whole row is a number too, as 1 234,5 is

  private:
    static bool is_torn(const Field& field) {
        return !field.is_quoted && field.text.find('"') != std::string_view::npos;
    }

    static bool is_any_number(std::string_view cell) {
        return is_number(cell, '.') || is_number(cell, ',');
    }

    static bool is_run_of_numbers(std::string_view cell) {
        if (cell.find_first_of(" \t") == std::string_view::npos) return false;
        for (std::size_t from = 0; from < cell.size();) {
            const std::size_t to = std::min(cell.size(), cell.find_first_of(" \t", from));
            if (to > from && !is_any_number(cell.substr(from, to - from))) return false;
            from = to + 1;
        }
        return true;
    }

    // Whether its first comma is a sentence's, with a blank after it, or a number's.
    static bool has_ordinary_comma(const SampleRow& row, const SampleRow& data) {
        const auto is_spaced = [](const Row& r) {
            const Field& second = r.fields[1];
            return !second.is_quoted && !second.text.empty() && second.text.begin()[-1] == ' ';
        };
        const std::string_view before = row.fields[0].text, after = row.fields[1].text;
        return (is_spaced(row) && !is_spaced(data)) ||
               (!before.empty() && !after.empty() && is_digit(before.back()) && is_digit(after[0]));
    }

    bool names_columns(const SampleRow& row, const SampleRow& data) const {
        if (row.size() < 2 || (row.size() != data.size() && row.used() != data.used()))
            return false;
        return !row.has_values() && std::none_of(row.fields.begin(), row.fields.end(), is_torn) &&
               !(sample.separator == ',' && has_ordinary_comma(row, data));
    }

    void add_row(const SampleRow& row, const std::vector<std::ptrdiff_t>& lead) {
        ++body_rows_;
        rows_cut += row.size() > 1;
        even_rows += row.size() == sample.width;
        words += row.count(Kind::word);
        is_ragged = is_ragged || row.size() != sample.width;
        may_be_one_column = may_be_one_column && is_any_number(trimmed(row.text));
        bool is_joined = false;
        for (std::size_t k = 0; k < row.size(); ++k) {
            const std::string_view cell = row.fields[k].text;
            const bool is_bare_word = row.kinds[k] == Kind::word && !row.fields[k].is_quoted;
            tears_quotes = tears_quotes || is_torn(row.fields[k]);
            if (is_bare_word && cell.find(',') != std::string_view::npos) has_comma_in_word = true;
            if (!row.fields[k].is_quoted && is_run_of_numbers(cell)) {
                is_joined = true;
                has_joined_word_ = has_joined_word_ || is_bare_word;
            }
            // "1," could be a number with no decimals, but its comma is far likelier a separator.
            if (row.kinds[k] != Kind::number || cell.back() == ',') continue;
            numbers_.push_back(cell);
            if (row.size() == sample.width && lead[k] >= 0) values.push_back(cell);
        }
        joined_rows_ += is_joined;
    }

    // Empty if that place in the file is in none.
    std::string_view number_at(const char* place) const {
        const auto is_before = [&](std::string_view number) { return number.end() <= place; };
        const auto number = std::partition_point(numbers_.begin(), numbers_.end(), is_before);
        return number != numbers_.end() && number->begin() <= place ? *number : std::string_view();
    }

    std::vector<std::string_view> numbers_;  // in any column, in the file's order
    std::size_t body_rows_ = 0, joined_rows_ = 0;
    bool has_joined_word_ = false;
};

}  // namespace lab::detail::csv
