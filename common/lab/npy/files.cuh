// NumPy's .npy files, which record their own type and shape. Plain C++: it needs no CUDA.
#pragma once

#include "values.cuh"

namespace lab {

// Converts to T. A float is rounded, and the summary says so; an integer must be exact.
// Throws a FileError; `name` is for its message.
template <class T>
HostTensor<T> parse_npy(std::string_view bytes, const std::string& name = ".npy") {
    using namespace detail::npy;
    const Header header = HeaderParser(bytes, name).parse();
    const std::string_view data = bytes.substr(header.size);
    HostTensor<T> tensor{header.shape, {}};
    tensor.summary = {".npy version " + to_text(header.version) + ", of type " + header.type +
                      ", in " + (header.is_fortran_order ? "Fortran" : "C") + " order"};

    const std::size_t order_mark = header.type.find_first_of("<>|=") == 0 ? 1 : 0;
    with_type(std::string_view(header.type).substr(order_mark), name, [&](auto stored) {
        // Before allocating, since a header can claim anything.
        long double claimed = sizeof stored, largest = sizeof(std::int64_t);
        for (const std::int64_t length : header.shape) {
            claimed *= length;
            largest *= std::max<std::int64_t>(1, length);
        }
        if (claimed > data.size() || largest > INT64_MAX) {
            throw FileError(name + ", byte " + to_text(bytes.size()) +
                            ": the file is cut short: its header claims the shape " +
                            to_string(header.shape) + ", but only " + to_text(data.size()) +
                            " bytes follow");
        }
        tensor.values.resize(element_count(header.shape));
        if (const std::size_t rounded =
                convert<decltype(stored)>(data, header, name, tensor.values)) {
            tensor.summary.push_back("rounded " + to_text(rounded) + " of its values");
        }
        if (const std::size_t spare = data.size() - tensor.values.size() * sizeof stored) {
            tensor.summary.push_back("skipped " + to_text(spare) + " bytes after the array");
        }
    });
    return tensor;
}

template <class T>
HostTensor<T> read_npy(const std::string& path) {
    return parse_npy<T>(detail::FileBytes(path).view(), path);
}

// Version 1, little-endian, C order.
template <class T>
void write_npy(const std::string& path, const HostTensor<T>& tensor) {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, ".npy holds floats and integers");
    detail::check_fills_shape(tensor);
    if (tensor.shape.size() > detail::npy::rank_limit)
        throw FileError(path + ": .npy holds 64 axes at most");
    const char* kind = std::is_floating_point_v<T> ? "<f" : std::is_signed_v<T> ? "<i" : "<u";
    detail::AtomicFile file(path);
    file.write(detail::npy::format_header(kind + to_text(sizeof(T)), tensor.shape));
    file.write(
        {reinterpret_cast<const char*>(tensor.values.data()), tensor.values.size() * sizeof(T)});
    file.commit();
}

}  // namespace lab
