// Random tensors. Element i of each is what the Generator's function of the same name gives for i.
// docs/random.md has the details. A bad argument throws, and is named.
//
// Each NAME returns a new Tensor; without a generator it uses Generator(default_seed). Each
// NAME_into fills a buffer that exists, on a stream, and returns without waiting.
#pragma once

#include "random/multivariate_normal.cuh"
#include "sample.cuh"
#include "tensor/number.cuh"

namespace lab {
namespace detail {

// T, but left out of deduction: the buffer decides the type, and a bound may be written 0.
template <class T>
using As = std::common_type_t<T>;

template <class T>
UniformInt<T> integers_between(Number lo, Number hi) {
    return {lo.as<T>("uniform_int: lo"), hi.as<T>("uniform_int: hi")};
}

}  // namespace detail

template <class T>
Tensor<T> uniform(Generator rng, Shape shape, T lo = 0, T hi = 1) {
    return sample(rng, std::move(shape), Uniform<T>(lo, hi));
}
template <class T>
Tensor<T> uniform(Shape shape, T lo = 0, T hi = 1) {
    return uniform<T>(Generator(), std::move(shape), lo, hi);
}
template <class T>
void uniform_into(Generator rng, T* out, std::int64_t count, detail::As<T> lo = 0,
                  detail::As<T> hi = 1, cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, Uniform<T>(lo, hi), stream);
}

template <class T>
Tensor<T> normal(Generator rng, Shape shape, T mean = 0, T sd = 1) {
    return sample(rng, std::move(shape), Normal<T>(mean, sd));
}
template <class T>
Tensor<T> normal(Shape shape, T mean = 0, T sd = 1) {
    return normal<T>(Generator(), std::move(shape), mean, sd);
}
template <class T>
void normal_into(Generator rng, T* out, std::int64_t count, detail::As<T> mean = 0,
                 detail::As<T> sd = 1, cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, Normal<T>(mean, sd), stream);
}

template <class T>
Tensor<T> lognormal(Generator rng, Shape shape, T mean = 0, T sd = 1) {
    return sample(rng, std::move(shape), Lognormal<T>(mean, sd));
}
template <class T>
Tensor<T> lognormal(Shape shape, T mean = 0, T sd = 1) {
    return lognormal<T>(Generator(), std::move(shape), mean, sd);
}
template <class T>
void lognormal_into(Generator rng, T* out, std::int64_t count, detail::As<T> mean = 0,
                    detail::As<T> sd = 1, cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, Lognormal<T>(mean, sd), stream);
}

template <class T>
Tensor<T> exponential(Generator rng, Shape shape, T rate = 1) {
    return sample(rng, std::move(shape), Exponential<T>(rate));
}
template <class T>
Tensor<T> exponential(Shape shape, T rate = 1) {
    return exponential<T>(Generator(), std::move(shape), rate);
}
template <class T>
void exponential_into(Generator rng, T* out, std::int64_t count, detail::As<T> rate = 1,
                      cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, Exponential<T>(rate), stream);
}

template <class T>
Tensor<T> bernoulli(Generator rng, Shape shape, double p = 0.5) {
    return sample(rng, std::move(shape), Bernoulli<T>(p));
}
template <class T>
Tensor<T> bernoulli(Shape shape, double p = 0.5) {
    return bernoulli<T>(Generator(), std::move(shape), p);
}
template <class T>
void bernoulli_into(Generator rng, T* out, std::int64_t count, double p = 0.5,
                    cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, Bernoulli<T>(p), stream);
}

template <class T>
Tensor<T> uniform_int(Generator rng, Shape shape, Number lo, Number hi) {
    return sample(rng, std::move(shape), detail::integers_between<T>(lo, hi));
}
template <class T>
Tensor<T> uniform_int(Shape shape, Number lo, Number hi) {
    return uniform_int<T>(Generator(), std::move(shape), lo, hi);
}
template <class T>
void uniform_int_into(Generator rng, T* out, std::int64_t count, Number lo, Number hi,
                      cudaStream_t stream = nullptr) {
    sample_into(rng, out, count, detail::integers_between<T>(lo, hi), stream);
}

}  // namespace lab
