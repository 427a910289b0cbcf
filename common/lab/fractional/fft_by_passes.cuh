// Fourier transforms on the device with no library: HostFft's passes, a launch for each.
#pragma once

#include "../backends/cuda.cuh"
#include "complex.cuh"

namespace lab::detail {

// A thread joins two values, from transforms of length n, into two of a transform of length 2n.
// The axis has `length` values, which lie `stride` apart.
template <class T>
__global__ void fft_pass_kernel(Complex<T>* out, const Complex<T>* in, std::int64_t count,
                                std::int64_t length, std::int64_t stride, std::int64_t n) {
    const std::int64_t i = global_index(), half = length / 2;
    if (i >= count / 2) return;
    const std::int64_t line = i / stride / half * length * stride + i % stride;
    const std::int64_t j = i / stride % half, k = j % n;
    const Complex<T> even = in[line + j * stride], odd = in[line + (j + half) * stride];
    const Complex<T> turn = turned<T>(k, 2 * n);
    out[line + (2 * j - k) * stride] = multiply_add(odd, turn, even);
    out[line + (2 * j - k + n) * stride] = multiply_add(odd, {-turn.re, -turn.im}, even);
}

// Transforms `count` planes of height x width values.
template <class T>
class DeviceFft {
  public:
    DeviceFft(std::int64_t count, std::int64_t height, std::int64_t width)
        : height_(height), width_(width), spare_({count, height, width}) {}

    // `data` may come back with another address.
    void transform(Tensor<Complex<T>>& data) {
        along(data, width_, 1);
        along(data, height_, width_);
    }

  private:
    void along(Tensor<Complex<T>>& data, std::int64_t length, std::int64_t stride) {
        const std::int64_t count = data.size();
        for (std::int64_t n = 1; n < length; n *= 2) {
            fft_pass_kernel<<<blocks_for(count / 2), block_size>>>(spare_.data(), data.data(),
                                                                   count, length, stride, n);
            check_launch("an FFT's pass");
            std::swap(data, spare_);
        }
    }

    std::int64_t height_, width_;
    Tensor<Complex<T>> spare_;
};

}  // namespace lab::detail
