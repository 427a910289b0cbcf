// Gaussian noise, as a backend receives it. To draw it: give each frequency a complex normal times
// its weight, transform, and keep a corner. The real and the imaginary parts are two independent
// paths, so paths 2q and 2q + 1 make "pair" q.
#pragma once

#include <memory>

#include "../backends/capabilities.cuh"
#include "../euler/time_grid.cuh"
#include "../tensor/shape.cuh"
#include "embedding.cuh"

namespace lab {

template <class T>
struct Spectrum {
    // Noise in one dimension has a single row.
    struct Axis {
        std::int64_t frequencies;  // a power of two; along a row, at least 16
        std::int64_t points;       // in a path, the border included
    };

    std::int64_t frequencies() const { return rows.frequencies * columns.frequencies; }
    std::int64_t path_size() const { return rows.points * columns.points; }

    Axis rows, columns;
    int border;  // 1 if a path begins with a row and a column of zeros, and otherwise 0
    std::shared_ptr<const std::vector<T>> weights;
};

namespace detail {

// Frequency f of pair q takes elements 2 * (q * frequencies + f) and the next.
template <class T>
using SpectrumNormal = StandardNormal<T, Purpose::spectrum>;

inline std::vector<double> fractional_weights(double hurst, const TimeGrid& grid) {
    require(hurst > 0 && hurst < 1, "the Hurst index must be above 0 and below 1");
    const auto at_lag = [=](std::int64_t k) { return fgn_autocovariance(hurst, k); };
    std::vector<double> weights = circulant_weights(circulant_row(grid.steps(), at_lag));
    const double sd = std::pow(grid.dt(), hurst);
    for (double& weight : weights) weight *= sd;
    return weights;
}

// A covariance that is a product, of one along each axis, has weights that are such a product too.
template <class T>
Spectrum<T> make_spectrum(const std::vector<double>& down, const std::vector<double>& across,
                          std::int64_t rows, std::int64_t columns, int border) {
    const auto height = static_cast<std::int64_t>(down.size());
    const auto width = static_cast<std::int64_t>(across.size());
    require(height * width <= std::int64_t{1} << 30,
            "embedding: it has more than 2^30 frequencies");
    auto weights = std::make_shared<std::vector<T>>();
    weights->reserve(height * width);
    for (const double a : down) {
        for (const double b : across) weights->push_back(static_cast<T>(a * b));
    }
    require(std::isnormal(*std::max_element(weights->begin(), weights->end())),
            "noise: horizon / steps is too small or too large for the scalar type");
    return {{height, rows + border}, {width, columns + border}, border, weights};
}

// A pair's complex values, as much again for the FFT to work in, and the weights.
template <class T>
std::int64_t scratch_bytes_of(const Spectrum<T>& spectrum) {
    return spectrum.frequencies() * 5 * std::int64_t{sizeof(T)};
}

}  // namespace detail
}  // namespace lab
