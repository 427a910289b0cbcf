// full, zeros, ones, arange, linspace and eye, for float, double, int32_t and int64_t.
// They follow NumPy; docs/library.md has the details. A bad argument throws, and is named.
//
// Each NAME returns a new Tensor. Each NAME_into fills a buffer that exists, on a stream, and
// returns without waiting.
#pragma once

#include "factory_rules.cuh"
#include "fill.cuh"
#include "tensor.cuh"

namespace lab {

template <class T>
void full_into(T* out, std::int64_t count, Number value, cudaStream_t stream = nullptr) {
    detail::fill("full", out, count, detail::Constant<T>{value.as<T>("full: value")}, stream);
}

template <class T>
void zeros_into(T* out, std::int64_t count, cudaStream_t stream = nullptr) {
    full_into(out, count, 0, stream);
}

template <class T>
void ones_into(T* out, std::int64_t count, cudaStream_t stream = nullptr) {
    full_into(out, count, 1, stream);
}

// The buffer's size is given, so this form needs no stop.
template <class T>
void arange_into(T* out, std::int64_t count, Number start, Number step,
                 cudaStream_t stream = nullptr) {
    detail::fill("arange", out, count, detail::range_rule<T>(count, start, step), stream);
}

// Whether linspace's last value is `stop`, or the step before it.
enum class Endpoint : std::uint8_t { included, excluded };

template <class T>
void linspace_into(T* out, std::int64_t count, Number start, Number stop,
                   cudaStream_t stream = nullptr, Endpoint endpoint = Endpoint::included) {
    const bool has_stop = endpoint == Endpoint::included;
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
        if (const auto exact = detail::exactly_spaced_rule(count, start, stop, has_stop)) {
            return detail::fill("linspace", out, count, *exact, stream);
        }
    }
    const auto rule = detail::spaced_rule<T>(count, start, stop, has_stop);
    detail::fill("linspace", out, count, rule, stream);
}

template <class T>
void eye_into(T* out, std::int64_t rows, std::int64_t columns, std::int64_t offset = 0,
              cudaStream_t stream = nullptr) {
    const std::int64_t count = element_count({rows, columns}, sizeof(T));
    detail::fill("eye", out, count, detail::diagonal_rule<T>(rows, columns, offset), stream);
}

template <class T>
Tensor<T> full(Shape shape, Number value) {
    Tensor<T> tensor(std::move(shape));
    full_into(tensor.data(), tensor.size(), value);
    return tensor;
}

template <class T>
Tensor<T> zeros(Shape shape) {
    return full<T>(std::move(shape), 0);
}

template <class T>
Tensor<T> ones(Shape shape) {
    return full<T>(std::move(shape), 1);
}

// How many values arange gives.
template <class T>
std::int64_t arange_length(Number start, Number stop, Number step = 1) {
    if (step.finite("arange: step") == 0) throw std::invalid_argument("arange: step is zero");
    if constexpr (std::is_integral_v<T>) {
        return detail::integer_range_length(start.as<std::int64_t>("arange: start"),
                                            stop.as<std::int64_t>("arange: stop"),
                                            step.as<std::int64_t>("arange: step"));
    } else {
        return detail::real_range_length(start.finite("arange: start"), stop.finite("arange: stop"),
                                         step.finite("arange: step"));
    }
}

// start, start + step, ... up to but not including stop.
template <class T>
Tensor<T> arange(Number start, Number stop, Number step = 1) {
    const std::int64_t count = arange_length<T>(start, stop, step);
    const auto rule = detail::range_rule<T>(count, start, step);  // may throw: before allocating
    Tensor<T> tensor({count});
    detail::fill("arange", tensor.data(), count, rule, nullptr);
    return tensor;
}

template <class T>
Tensor<T> arange(Number stop) {
    return arange<T>(0, stop);
}

// `count` evenly spaced values. Integer types round down.
template <class T>
Tensor<T> linspace(Number start, Number stop, std::int64_t count,
                   Endpoint endpoint = Endpoint::included) {
    if (count < 0) throw std::invalid_argument("linspace: count is negative");
    Tensor<T> tensor({count});
    linspace_into(tensor.data(), count, start, stop, nullptr, endpoint);
    return tensor;
}

// 1 where column - row == offset, and 0 elsewhere.
template <class T>
Tensor<T> eye(std::int64_t rows, std::int64_t columns, std::int64_t offset = 0) {
    if (rows < 0) throw std::invalid_argument("eye: rows is negative");
    if (columns < 0) throw std::invalid_argument("eye: columns is negative");
    Tensor<T> tensor({rows, columns});
    eye_into(tensor.data(), rows, columns, offset);
    return tensor;
}

template <class T>
Tensor<T> eye(std::int64_t size) {
    return eye<T>(size, size);
}

}  // namespace lab
