// Writes a tensor as CSV, each number in the shortest form that reads back exactly.
#pragma once

#include "../file_access.cuh"
#include "../support/host_threads.cuh"
#include "../tensor/host_tensor.cuh"
#include "cells.cuh"

namespace lab {
namespace detail::csv {

// Always quoted, so that a name such as 2024 is not read back as a number.
inline std::string header_line(const std::vector<std::string>& names) {
    std::string line;
    for (std::size_t k = 0; k < names.size(); ++k) {
        const std::string name = names[k].empty() ? "column " + to_text(k + 1) : names[k];
        line += looks_like_formula(name) ? "\"'" : "\"";
        for (const char c : name) line.append(c == '"' ? 2 : 1, c);
        line += k + 1 < names.size() ? "\"," : "\"\n";
    }
    return line;
}

template <class T>
std::string format_values(const std::vector<T>& values, std::size_t first, std::size_t end,
                          std::size_t columns) {
    constexpr std::size_t widest = sizeof(T) == 4 ? 16 : 25;  // with its separator
    std::string text((end - first) * widest, '\0');
    char* at = text.data();
    for (std::size_t i = first, column = first % columns; i < end; ++i) {
        // An empty field would make a blank row in a single column, and a NaN's sign means nothing.
        at = std::isnan(values[i]) ? std::copy_n("NaN", 3, at)
                                   : std::to_chars(at, at + widest, values[i]).ptr;
        if (++column == columns) column = 0;
        *at++ = column == 0 ? '\n' : ',';
    }
    text.resize(at - text.data());
    return text;
}

}  // namespace detail::csv

// A vector becomes one column. `threads` is as in CsvOptions.
template <class T>
void write_csv(const std::string& path, const HostTensor<T>& tensor, unsigned threads = 0) {
    detail::check_fills_shape(tensor);
    if (tensor.shape.size() > 2 || tensor.values.empty()) {
        throw FileError(path + ": CSV cannot hold the shape " + to_string(tensor.shape) +
                        "; .npy can");
    }
    const std::size_t count = tensor.values.size(),
                      columns = tensor.shape.size() == 2 ? tensor.shape[1] : 1;
    if (!tensor.names.empty() && tensor.names.size() != columns) {
        throw std::invalid_argument("write_csv: names must have a name for each column, or none");
    }
    detail::AtomicFile file(path);
    file.write(detail::csv::header_line(tensor.names));
    constexpr std::size_t piece = 1 << 16;
    const auto format = [&](std::size_t k) {
        return detail::csv::format_values(tensor.values, k * piece,
                                          std::min(count, (k + 1) * piece), columns);
    };
    detail::in_order((count + piece - 1) / piece, threads, format,
                     [&](std::size_t, const std::string& text) { file.write(text); });
    file.commit();
}

}  // namespace lab
