// Settings that oscilloscopes write in a table's own rows. Those above it are skipped as titles.
#pragma once

#include "dialect.cuh"

namespace lab::detail::csv {

// Rigol ends the header with settings: Start,Increment with their values in the row of units, or
// t0 = 0s,tInc = 1e-6 by themselves. The rows of numbers have nothing under them.
inline void drop_settings_in_header(Sample& sample, const CsvOptions& options, Notes& notes) {
    std::vector<SampleRow>& rows = sample.rows;
    const auto header = std::find_if(rows.begin(), rows.end(), [&](const SampleRow& row) {
        if (row.used() < 3 || row.has_values()) return false;
        const std::string_view last = row.fields[row.used() - 1].text;
        return (last == "Increment" && row.fields[row.used() - 2].text == "Start") ||
               (starts_with(last, "tInc") && row.used() > sample.width);
    });
    if (rows.end() - header < 2) return;
    const std::size_t width = header->used() - 2;
    const bool has_units = header->fields[width].text == "Start";
    const auto body = header + 1 + has_units;
    const auto is_wider = [&](const Row& row) { return row.used() > width; };
    if (body == rows.end() || std::any_of(body, rows.end(), is_wider)) return;
    if (has_units && (header[1].used() != width + 2 || header[1].kinds[0] != Kind::word)) return;

    for (std::size_t k = width; k < width + 2; ++k) {
        notes.push_back("skipped the setting " + shown(header->fields[k].text) +
                        (has_units ? ", which is " + shown(header[1].fields[k].text) : ""));
    }
    header->fields.resize(width);
    header->classify(options);
    if (has_units) rows.erase(header + 1);
    sample.find_width();
}

// Tektronix and Siglent write a name, a value and a unit to the left of the first samples, and may
// do so for each channel. The first name is always Record Length.
inline void drop_settings_beside(Sample& sample, CsvOptions& options, Notes& notes) {
    constexpr std::size_t setting_width = 3;
    const auto is_first_setting = [&](const SampleRow& row, std::size_t k) {
        return k + setting_width + 2 <= row.used() && row.fields[k].text == "Record Length" &&
               row.kinds[k + 1] == Kind::number && row.kinds[k + 2] != Kind::number;
    };
    const auto top = std::find_if(sample.rows.begin(), sample.rows.end(),
                                  [](const SampleRow& row) { return row.has_values(); });
    if (options.leave_out || top == sample.rows.end() || !sample.is_typical(*top) ||
        !is_first_setting(*top, 0))
        return;
    std::vector<std::size_t> columns;
    for (std::size_t k = 0; k < top->used(); ++k) {
        if (!is_first_setting(*top, k)) continue;
        const bool follows_gap = k > 0 && top->kinds[k - 1] == Kind::empty;
        for (std::size_t c = k - follows_gap; c < k + setting_width; ++c) columns.push_back(c + 1);
    }
    for (auto row = top; row != sample.rows.end(); ++row) {
        for (const std::size_t column : columns) {
            if (column <= row->size()) row->fields[column - 1] = {};
        }
        row->classify(options);
    }
    options.leave_out = columns;
    notes.push_back("an oscilloscope's settings fill columns " + join(columns, ", "));
}

}  // namespace lab::detail::csv
