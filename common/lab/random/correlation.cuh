// From independent normals to correlated ones. Matrices are flat, row after row.
#pragma once

#include "../distributions.cuh"

namespace lab::detail {

// The standard normals that a multivariate one starts from.
template <class T>
using Uncorrelated = StandardNormal<T, Purpose::multivariate_normal>;

template <class T>
LAB_HOST_DEVICE void check_mean_and_factor(const T* mean, const T* factor, std::int64_t n) {
    for (std::int64_t row = 0; row < n; ++row) {
        require(std::isfinite(mean[row]), "multivariate_normal: mean must be finite");
        for (std::int64_t column = 0; column < n; ++column) {
            const T entry = factor[row * n + column];
            require(std::isfinite(entry), "multivariate_normal: factor must be finite");
            require(column <= row || entry == 0,
                    "multivariate_normal: factor must be lower triangular. Is it transposed, or "
                    "the covariance itself?");
            require(column != row || entry >= 0,
                    "multivariate_normal: factor has a negative entry on its diagonal");
        }
    }
}

// x = mean + factor * x. From the last row up, so that each reads only what is still unchanged.
template <class T>
LAB_HOST_DEVICE void correlate(T* x, const T* mean, const T* factor, std::int64_t n) {
    for (std::int64_t row = n - 1; row >= 0; --row) {
        T sum = mean[row];
        for (std::int64_t column = 0; column <= row; ++column) {
            sum = std::fma(factor[row * n + column], x[column], sum);
        }
        x[row] = sum;
    }
}

}  // namespace lab::detail
