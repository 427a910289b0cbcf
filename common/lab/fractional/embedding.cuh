// Circulant embedding: from the autocovariance of a noise to the strength of each frequency in it.
#pragma once

#include <algorithm>

#include "../text.cuh"
#include "fft_on_host.cuh"

namespace lab {

// Of fractional Gaussian noise of variance 1: ((k+1)^2H - 2 k^2H + |k-1|^2H) / 2, rearranged so
// that no large terms cancel. With (1 +- 1/k)^2H = exp(a +- b), it is k^2H (exp(a) cosh(b) - 1).
template <class T>
LAB_HOST_DEVICE T fgn_autocovariance(T hurst, std::int64_t lag) {
    const auto k = static_cast<T>(lag < 0 ? -lag : lag);
    if (k == 0) return 1;
    if (k == 1) return std::expm1((2 * hurst - 1) * std::log(T(2)));
    const T a = hurst * std::log1p(-1 / (k * k)), b = 2 * hurst * std::atanh(1 / k);
    const T sinh_half = std::sinh(b / 2);
    return std::pow(k, 2 * hurst) * (std::expm1(a) * std::cosh(b) + 2 * sinh_half * sinh_half);
}

// The first row of a circulant whose corner is the covariance of n values. It runs out to the
// middle and back. Its length is the first power of two from 2n on, and at least 16.
template <class Autocovariance>
std::vector<double> circulant_row(std::int64_t n, const Autocovariance& at_lag) {
    detail::require(n >= 1 && n <= std::int64_t{1} << 29,
                    "embedding: steps must be from 1 to 2^29");
    std::int64_t length = 16;
    while (length < 2 * n) length *= 2;
    std::vector<double> row(length);
    for (std::int64_t k = 0; k <= length / 2; ++k) row[k] = row[(length - k) % length] = at_lag(k);
    return row;
}

// A circulant's eigenvalues are the Fourier transform of its first row.
inline std::vector<double> circulant_eigenvalues(const std::vector<double>& row) {
    const auto length = static_cast<std::int64_t>(row.size());
    detail::require(length > 0 && (length & (length - 1)) == 0,
                    "embedding: the row's length must be a power of two");
    detail::require(
        std::equal(row.begin() + 1, row.end(), row.rbegin()) && std::isfinite(row[0]),
        "embedding: the row must be finite, and the same backwards from its second entry");
    detail::SplitComplex<double> data(length), spare(length);
    data.re = row;
    detail::HostFft<double>(length).transform(data, spare);
    return data.re;
}

// The standard deviation of each frequency. Setting a negative eigenvalue to 0 would give noise
// with another covariance, so that is an error.
inline std::vector<double> circulant_weights(const std::vector<double>& row) {
    std::vector<double> weights = circulant_eigenvalues(row);
    for (std::size_t k = 0; k < weights.size(); ++k) {
        if (!(weights[k] >= 0 && std::isfinite(weights[k]))) {
            throw std::domain_error("the embedding is not positive semi-definite: eigenvalue " +
                                    to_text(k) + " of " + to_text(weights.size()) + " is " +
                                    to_text(static_cast<float>(weights[k])));
        }
        weights[k] = std::sqrt(weights[k] / static_cast<double>(weights.size()));
    }
    return weights;
}

}  // namespace lab
