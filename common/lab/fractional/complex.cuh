// As much of complex numbers as the Fourier kernels need. They lie in memory as cuFFT's do.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace lab::detail {

template <class T>
struct alignas(2 * sizeof(T)) Complex {
    T re, im;
};

// a * b + c
template <class T>
__device__ Complex<T> multiply_add(const Complex<T>& a, const Complex<T>& b, const Complex<T>& c) {
    return {c.re + a.re * b.re - a.im * b.im, c.im + a.re * b.im + a.im * b.re};
}

// exp(-2 pi i k / length)
template <class T>
__device__ Complex<T> turned(std::int64_t k, std::int64_t length) {
    T sine, cosine;
    sincospi(static_cast<T>(k) * (-2 / static_cast<T>(length)), &sine, &cosine);
    return {cosine, sine};
}

}  // namespace lab::detail
