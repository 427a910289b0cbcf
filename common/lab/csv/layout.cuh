// Finds the table among the first rows: its header, its names, and where its numbers begin.
#pragma once

#include "columns.cuh"

namespace lab::detail::csv {

class Layout : public Columns {
  public:
    Layout(const Text& text, const Sample& sample, const CsvOptions& options, Notes& notes)
        : Columns(text, sample, options), notes_(notes) {
        find_header();
        find_first_row();
        name_columns();
    }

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

    // The header, or else the first row.
    const char* top() const { return rows_[header_.value_or(first_)].text.data(); }

    std::vector<std::string> names;  // of all columns; empty without a header

  private:
    std::string line_of(const Row& row) const {
        return "line " + to_text(line_number(text_.view(), row.text.begin()));
    }

    // Such as "about 1.5", which is a slip and no name.
    static bool ends_in_fraction(const Row& row) {
        const std::string_view last = row.text.substr(row.text.rfind(' ') + 1);
        return last.find_first_of(".,") != std::string_view::npos &&
               (is_number(last, '.') || is_number(last, ','));
    }

    // Of several rows of words, such as groups, names and units, it takes the fullest.
    void find_header() {
        if (options_.header == false) return;
        const std::size_t end = options_.skip_lines ? 1 : rows_.size();
        std::size_t fullest = 0;
        for (std::size_t r = 0; r < end && may_be_title(rows_[r]); ++r) {
            const std::size_t filled =
                lacks_first_name(rows_[r]) ? 1 : 1 + rows_[r].size() - rows_[r].count(Kind::empty);
            // In a single column all are as full. Titles and names, unlike slips, have blanks.
            const auto has_blank = [&](std::size_t k) {
                return rows_[k].text.find(' ') != std::string_view::npos;
            };
            const bool follows_title =
                width() == 1 && header_ &&
                (has_blank(*header_) || (has_blank(r) && !ends_in_fraction(rows_[r])));
            if (is_setting(rows_[r])) fullest = 0;  // so what came before was one too
            if (is_header(rows_[r]) && (filled > fullest || follows_title)) {
                header_ = r;
                fullest = filled;
            }
        }
        if (header_) return;
        std::size_t r = 0;
        while (r + 1 < end && rows_[r].size() < width()) ++r;
        const bool has_next =
            r + 1 < rows_.size() && rows_[r].size() >= width() && is_data(rows_[r + 1]);
        if (options_.header == true || (has_next && is_header_of_numbers(rows_[r], rows_[r + 1]))) {
            header_ = r;
        } else if (has_next && kept() > 1 && counts_up(rows_[r]) && !counts_up(rows_[r + 1])) {
            notes_.push_back(
                line_of(rows_[r]) +
                " counts up, and may be a header (--header yes or no); read as numbers");
        }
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
        const bool has_only_names = !top.has_values() && has_letter(top) && !is_data(top);
        if (!header_ && has_only_names && top.used() != width() && first_ + 1 < rows_.size() &&
            is_data(rows_[first_ + 1])) {
            const SampleRow& next = rows_[first_ + 1];
            throw Problem(next.text, std::min(top.used(), next.size()),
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

    Notes& notes_;
    std::optional<std::size_t> header_;
    std::size_t first_ = 0;
};

}  // namespace lab::detail::csv
