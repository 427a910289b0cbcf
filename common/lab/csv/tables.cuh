// Finds the tables of a file that holds several, and the lines around them. This is slower than
// parsing, so an ordinary file goes through it only if it is refused.
#pragma once

#include "columns.cuh"

namespace lab::detail::csv {

class Outline {
  public:
    Outline(std::string_view text, char separator, const CsvOptions& options)
        : starts{text.begin()}, text_(text) {
        RowReader reader(text, separator, options);
        try {
            for (SampleRow row; reader.at != text.end();) {
                const bool is_row = reader.read(row);
                if (is_row && !is_more_of_the_same(row)) {
                    row.classify(options);
                    add(row);
                }
                follows_gap_ = !is_row;
            }
        } catch (const Problem&) {
            return;  // the rest stays with the last table, whose reading will name the fault
        }
    }

    // Counting from 0, with its titles.
    std::string_view table(std::size_t k) const {
        const char* const end = k + 1 < starts.size() ? starts[k + 1] : text_.end();
        return {starts[k], static_cast<std::size_t>(end - starts[k])};
    }

    std::vector<const char*> starts;
    const char* first_numbers = nullptr;  // the first row that begins with a number
    const char* under_years = nullptr;    // the first later table whose header is of years

  private:
    // Rows that do not fit the table above. They begin a new one if numbers follow them.
    struct Heading {
        const char* start = nullptr;
        std::size_t last_size = 0;
        std::size_t signs = 0;  // that this is no mistyped row: a gap, rows of names, stray words
        bool has_names = false, has_years = false;
        bool may_be_last_row = false;  // of the table above, with a slip in it
    };

    static bool begins_with_number(const SampleRow& row) {
        const auto first = std::find_if(row.kinds.begin(), row.kinds.end(),
                                        [](Kind kind) { return kind != Kind::empty; });
        return first != row.kinds.end() && *first == Kind::number;
    }

    // Spares most rows the cost of classify().
    bool is_more_of_the_same(const Row& row) const {
        return first_numbers != nullptr && heading_.start == nullptr && !follows_gap_ &&
               std::all_of(row.text.begin(), row.text.end(), [](unsigned char c) {
                   return c < 'A' || c == 'e' || c == 'E' || c == '|';
               });
    }

    std::size_t words_under_numbers(const SampleRow& row) const {
        std::size_t count = 0;
        for (std::size_t k = 0; k < std::min(row.size(), last_data_.size()); ++k)
            count += row.kinds[k] == Kind::word && last_data_.kinds[k] == Kind::number;
        return count;
    }

    void add(const SampleRow& row) {
        const bool has_number = row.count(Kind::number) > 0, is_first = last_data_.fields.empty();
        const bool is_apart = follows_gap_ || heading_.start != nullptr;
        const bool has_years =
            is_apart && names_years(row) && (is_first || !names_years(last_data_));
        const bool is_resized = row.size() != last_data_.size() && row.used() != last_data_.used();
        const bool is_names = !has_number || has_years;
        const bool is_foreign = has_years || words_under_numbers(row) > 0 ||
                                (is_resized && (is_apart || is_names || is_first));
        if (first_numbers == nullptr && begins_with_number(row)) first_numbers = row.text.begin();

        if (follows_gap_ && heading_.may_be_last_row) heading_ = {};
        if (heading_.start == nullptr) {
            const bool is_lone_title = follows_gap_ && row.used() == 1 && !row.has_values();
            if (!is_foreign && !is_lone_title) {
                if (has_number) last_data_ = row;
                return;
            }
            heading_.start = row.text.begin();
            heading_.signs = follows_gap_ ? 2 : 0;
            heading_.has_names = follows_gap_ && is_resized && begins_with_number(row);
            heading_.may_be_last_row = !follows_gap_ && !is_resized && row.used() > 1;
        }
        if (is_names || !(begins_with_number(row) || row.size() == heading_.last_size)) {
            heading_.last_size = row.size();
            heading_.signs += std::max<std::size_t>(1, words_under_numbers(row));
            // A lone title that is padded to the table's width may be a row of missing values.
            heading_.has_names = heading_.has_names || (is_names && is_foreign);
            heading_.has_years = heading_.has_years || has_years;
            return;
        }
        if (!is_first && heading_.has_names && heading_.signs > 1) {
            starts.push_back(heading_.start);
            if (heading_.has_years && under_years == nullptr) under_years = heading_.start;
        }
        heading_ = {};
        last_data_ = row;
    }

    std::string_view text_;
    SampleRow last_data_;
    Heading heading_;
    bool follows_gap_ = false;
};

inline std::string_view chosen_table(std::string_view text, char separator,
                                     const CsvOptions& options, Notes& notes) {
    const Outline outline(text, separator, options);
    const std::size_t wanted = options.table.value_or(1), count = outline.starts.size();
    if (wanted < 1 || wanted > count) {
        throw Problem(text, 0,
                      "there is no table " + to_text(wanted) + ": the file holds " +
                          counted(count, "table") + ", and --table counts from 1");
    }
    notes.push_back("took table " + to_text(wanted) + " of " + to_text(count) + " (--table)");
    return outline.table(wanted - 1);
}

// Names the options that would leave out the line at fault, a line each. `text` is part of `whole`.
inline std::string ways_around(const char* fault, std::string_view whole, std::string_view text,
                               char separator, const CsvOptions& options) {
    const Outline outline(text, separator, options);
    std::string ways;
    if (outline.starts.size() > 1) {
        ways += "\n  the file seems to hold " + counted(outline.starts.size(), "table") +
                ", and the second begins at line " +
                to_text(line_number(whole, outline.starts[1])) + ": choose one, as with --table 1";
    }
    if (!options.table && outline.first_numbers != nullptr && fault < outline.first_numbers) {
        const std::size_t line = line_number(whole, outline.first_numbers);
        ways += "\n  if the table begins at line " + to_text(line) + ", use --skip-lines " +
                to_text(line - 1);
    }
    return ways;
}

}  // namespace lab::detail::csv
