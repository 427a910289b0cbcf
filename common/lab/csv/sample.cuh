// The first rows of a file, as one separator cuts them. All detection works from these.
#pragma once

#include <exception>
#include <map>

#include "rows.cuh"

namespace lab::detail::csv {

struct SampleRow : Row {
    void classify(const CsvOptions& options) {
        kinds.clear();
        for (const Field& field : fields) kinds.push_back(kind_of(field.text, options));
    }

    std::size_t count(Kind kind) const { return std::count(kinds.begin(), kinds.end(), kind); }
    bool has_values() const { return count(Kind::number) + count(Kind::missing) > 0; }

    std::vector<Kind> kinds;
};

struct Sample {
    Sample(std::string_view text, char separator, const CsvOptions& options)
        : separator(separator) {
        constexpr std::size_t most_rows = 1000, least_rows = 4;
        constexpr std::ptrdiff_t enough_bytes = 1 << 20;
        RowReader reader(text, separator, options);
        const auto wants_more = [&] {
            if (rows.size() < least_rows) return true;
            return rows.size() < most_rows && reader.at - rows[0].text.data() < enough_bytes;
        };
        try {
            while (reader.at != text.data() + text.size() && wants_more()) {
                SampleRow row;
                if (!reader.read(row)) continue;
                row.classify(options);
                rows.push_back(std::move(row));
            }
        } catch (const Problem&) {
            problem = std::current_exception();  // it may be only this separator's
        }
        find_width();
    }

    // A row of the table, as far as its shape can tell.
    bool is_typical(const SampleRow& row) const { return row.size() == width && row.has_values(); }

    // Rows of words, such as a header, only break a tie. After them the earlier row wins.
    void find_width() {
        std::map<std::size_t, std::pair<int, int>> votes;
        for (const SampleRow& row : rows) {
            ++(row.has_values() ? votes[row.size()].first : votes[row.size()].second);
        }
        for (const SampleRow& row : rows) {
            if (row.has_values() && votes[row.size()] > votes[width]) width = row.size();
        }
    }

    char separator;
    std::vector<SampleRow> rows;
    std::size_t width = 0;  // the commonest number of fields; 0 if no row has a value
    std::exception_ptr problem;
};

}  // namespace lab::detail::csv
