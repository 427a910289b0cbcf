// Host tensors from and to files of either format. Plain C++: it needs no CUDA.
#pragma once

#include "csv/read.cuh"
#include "csv/write.cuh"
#include "npy/files.cuh"

namespace lab {
namespace detail {

inline bool has_extension(const std::string& path, const std::string& extension) {
    return path.size() >= extension.size() &&
           csv::lower_case(path.substr(path.size() - extension.size())) == extension;
}

}  // namespace detail

inline bool is_csv_name(const std::string& path) { return detail::has_extension(path, ".csv"); }

// What the file holds decides, as names often lie. Of the options, .npy heeds the shape.
template <class T>
HostTensor<T> read_file(const std::string& path, const CsvOptions& options = {}) {
    const detail::FileBytes file(path);
    if (!detail::csv::starts_with(file.view(), detail::npy::magic) &&
        !detail::has_extension(path, ".npy")) {
        return parse_csv<T>(file.view(), options, path);
    }
    HostTensor<T> tensor = parse_npy<T>(file.view(), path);
    Shape shape = tensor.shape;
    if (shape.size() < 2) shape.resize(2, 1);
    if ((options.rows || options.columns) &&
        shape != Shape{options.rows.value_or(shape[0]), options.columns.value_or(shape[1])}) {
        throw FileError(path + ": its shape is " + to_string(tensor.shape) +
                        ", and not the stated one");
    }
    return tensor;
}

// The name's extension picks the format.
template <class T>
void write_file(const std::string& path, const HostTensor<T>& tensor) {
    if (detail::has_extension(path, ".npy")) return write_npy(path, tensor);
    if (is_csv_name(path)) return write_csv(path, tensor);
    throw FileError(path + ": the name must end in .csv or .npy");
}

}  // namespace lab
