// The discrete Fourier transform of a power-of-two length, on the host.
#pragma once

#include <vector>

#include "../support/portable.cuh"

namespace lab::detail {

// Real and imaginary parts lie apart, which suits a CPU's vectors.
template <class T>
struct SplitComplex {
    explicit SplitComplex(std::int64_t length = 0) : re(length), im(length) {}

    std::vector<T> re, im;
};

// Stockham's form: each pass joins pairs of finished transforms into ones of twice the length. It
// goes from one buffer to another, and so needs no reordering at the end.
template <class T>
class HostFft {
  public:
    explicit HostFft(std::int64_t length) : length_(length), turns_(length) {
        // The pass that joins transforms of length n finds exp(-pi i k / n) at n + k.
        const std::int64_t half = length / 2;
        for (std::int64_t k = 0; k < half; ++k) {
            const double angle = -M_PI * static_cast<double>(k) / static_cast<double>(half);
            turns_.re[half + k] = static_cast<T>(std::cos(angle));
            turns_.im[half + k] = static_cast<T>(std::sin(angle));
        }
        for (std::int64_t i = half - 1; i > 0; --i) {
            turns_.re[i] = turns_.re[2 * i];
            turns_.im[i] = turns_.im[2 * i];
        }
    }

    // Both hold at least the length. The result is in `data`, and the two may have been swapped.
    void transform(SplitComplex<T>& data, SplitComplex<T>& spare) const {
        for (std::int64_t n = 1; n < length_; n *= 2) {
            // A short inner loop is vectorised only if the compiler knows its length.
            const auto join = n == 1   ? pass<1>
                              : n == 2 ? pass<2>
                              : n == 4 ? pass<4>
                              : n == 8 ? pass<8>
                                       : pass<0>;
            join(spare.re.data(), spare.im.data(), data.re.data(), data.im.data(), &turns_.re[n],
                 &turns_.im[n], n, length_ / 2);
            std::swap(data, spare);
        }
    }

  private:
    template <int known_n>
    static void pass(T* __restrict__ out_re, T* __restrict__ out_im, const T* re, const T* im,
                     const T* turn_re, const T* turn_im, std::int64_t n, std::int64_t half) {
        if (known_n != 0) n = known_n;
        for (std::int64_t first = 0; first < half; first += n) {
            for (std::int64_t k = 0; k < n; ++k) {
                const std::int64_t even = first + k, odd = even + half, low = 2 * first + k;
                const T turned_re = re[odd] * turn_re[k] - im[odd] * turn_im[k];
                const T turned_im = re[odd] * turn_im[k] + im[odd] * turn_re[k];
                out_re[low] = re[even] + turned_re;
                out_im[low] = im[even] + turned_im;
                out_re[low + n] = re[even] - turned_re;
                out_im[low + n] = im[even] - turned_im;
            }
        }
    }

    std::int64_t length_;
    SplitComplex<T> turns_;
};

}  // namespace lab::detail
