// A tensor in host memory, as it comes from a file or goes to one.
#pragma once

#include "shape.cuh"

namespace lab {

template <class T>
struct HostTensor {
    Shape shape;
    std::vector<T> values;               // the last axis is contiguous
    std::vector<std::string> names{};    // of the columns; may be empty
    std::vector<std::string> summary{};  // from a reader: what it detected, and what it skipped
};

namespace detail {

template <class T>
void check_fills_shape(const HostTensor<T>& tensor) {
    if (element_count(tensor.shape) != static_cast<std::int64_t>(tensor.values.size())) {
        throw std::invalid_argument(std::to_string(tensor.values.size()) +
                                    " values do not fill shape " + to_string(tensor.shape));
    }
}

}  // namespace detail
}  // namespace lab
