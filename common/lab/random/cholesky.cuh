// A covariance's Cholesky factor, on the host. Matrices are flat, row after row.
// Users' draws depend on its bits, so each multiply-add is an fma, whatever the compiler would do.
#pragma once

#include <optional>
#include <vector>

#include "../distributions.cuh"

namespace lab {
namespace detail {

struct SquareMatrix {
    explicit SquareMatrix(std::size_t n) : n(n), entries(n * n) {}

    double& at(std::size_t row, std::size_t column) { return entries[row * n + column]; }
    double at(std::size_t row, std::size_t column) const { return entries[row * n + column]; }

    std::size_t n;
    std::vector<double> entries;
};

// The textbook method. It reads the lower triangle, and gives up unless that is positive definite.
inline std::optional<SquareMatrix> definite_factor(const SquareMatrix& covariance) {
    SquareMatrix factor(covariance.n);
    for (std::size_t row = 0; row < factor.n; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            double rest = covariance.at(row, column);
            for (std::size_t k = 0; k < column; ++k) {
                rest = std::fma(-factor.at(row, k), factor.at(column, k), rest);
            }
            if (column == row && !(rest > 0)) return std::nullopt;
            factor.at(row, column) =
                column == row ? std::sqrt(rest) : rest / factor.at(column, column);
        }
    }
    return factor;
}

// Adds `part` times its transpose to the product of `factor` and its own. Each rotation moves one
// entry of `part` into the diagonal, so `factor` stays lower triangular.
inline void rotate_into(SquareMatrix& factor, std::vector<double> part) {
    for (std::size_t k = 0; k < factor.n; ++k) {
        const double diagonal = factor.at(k, k);
        const double length = std::sqrt(std::fma(diagonal, diagonal, part[k] * part[k]));
        if (!std::isnormal(length * length)) continue;  // too small to give an angle, or to matter
        const double cosine = diagonal / length, sine = part[k] / length;
        for (std::size_t row = k; row < factor.n; ++row) {
            const double entry = factor.at(row, k);
            factor.at(row, k) = std::fma(cosine, entry, sine * part[row]);
            part[row] = std::fma(cosine, part[row], -sine * entry);
        }
    }
}

// In a singular matrix the textbook method divides by rounding errors. This one always takes out
// the variable with the most variance left, and stops when only such errors remain.
inline SquareMatrix semi_definite_factor(SquareMatrix rest, double tolerance) {
    const std::size_t n = rest.n;
    SquareMatrix factor(n);
    for (std::size_t step = 0; step < n; ++step) {
        std::size_t pivot = 0;
        for (std::size_t k = 1; k < n; ++k) {
            if (rest.at(k, k) > rest.at(pivot, pivot)) pivot = k;
        }
        if (!(rest.at(pivot, pivot) > tolerance / 100)) break;
        std::vector<double> part(n);
        for (std::size_t k = 0; k < n; ++k) {
            part[k] = rest.at(k, pivot) / std::sqrt(rest.at(pivot, pivot));
        }
        for (std::size_t row = 0; row < n; ++row) {
            for (std::size_t column = 0; column < n; ++column) {
                rest.at(row, column) = std::fma(-part[row], part[column], rest.at(row, column));
            }
        }
        rotate_into(factor, part);
    }
    for (const double entry : rest.entries) {
        require(std::fabs(entry) <= tolerance,
                "cholesky: covariance must be positive semi-definite");
    }
    return factor;
}

// Works on the correlations, so that the tolerance does not depend on the variables' units.
inline SquareMatrix factor_within(const SquareMatrix& covariance, double tolerance) {
    const std::size_t n = covariance.n;
    std::vector<double> sd(n);
    SquareMatrix correlation(n);
    for (std::size_t row = 0; row < n; ++row) {
        require(covariance.at(row, row) >= 0,
                "cholesky: a variance is negative, so covariance is not positive semi-definite");
        sd[row] = std::sqrt(covariance.at(row, row));
        for (std::size_t column = 0; column <= row; ++column) {
            const double entry = covariance.at(row, column);
            require(
                std::fabs(entry - covariance.at(column, row)) <= tolerance * sd[row] * sd[column],
                "cholesky: covariance must be symmetric");
            correlation.at(row, column) = correlation.at(column, row) =
                entry == 0 ? 0 : entry / sd[row] / sd[column];
        }
    }
    if (const std::optional<SquareMatrix> factor = definite_factor(covariance)) return *factor;

    SquareMatrix factor = semi_definite_factor(correlation, tolerance);
    for (std::size_t i = 0; i < n * n; ++i) factor.entries[i] *= sd[i / n];
    return factor;
}

}  // namespace detail

// The lower-triangular L for which L times its transpose is `covariance`. That must be symmetric
// and positive semi-definite, but for errors in its correlations of up to the tolerance below.
template <class T>
std::vector<T> cholesky(const std::vector<T>& covariance) {
    constexpr double tolerance = std::is_same_v<T, float> ? 1e-4 : 1e-8;
    detail::SquareMatrix matrix(static_cast<std::size_t>(std::sqrt(covariance.size())));
    detail::require(matrix.entries.size() == covariance.size(),
                    "cholesky: covariance must be square");
    matrix.entries.assign(covariance.begin(), covariance.end());
    for (const double entry : matrix.entries) {
        detail::require(std::isfinite(entry), "cholesky: covariance must be finite");
    }
    const std::vector<double> factor = detail::factor_within(matrix, tolerance).entries;
    return {factor.begin(), factor.end()};
}

}  // namespace lab
