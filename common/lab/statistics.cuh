// Ways to ask whether a sample could have come from a distribution. Lab 07 explains them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace lab {

template <class T>
double mean(const std::vector<T>& x) {
    return std::accumulate(x.begin(), x.end(), 0.0) / static_cast<double>(x.size());
}

template <class T>
double covariance(const std::vector<T>& x, const std::vector<T>& y) {
    const double mean_x = mean(x), mean_y = mean(y);
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - mean_x) * (y.at(i) - mean_y);
    return sum / static_cast<double>(x.size() - 1);
}

template <class T>
double variance(const std::vector<T>& x) {
    return covariance(x, x);
}

// For a right sampler this is about the number of bins less one.
inline double chi_square(const std::vector<int>& counts, const std::vector<double>& probabilities) {
    const double n = std::accumulate(counts.begin(), counts.end(), 0.0);
    double sum = 0;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double expected = n * probabilities.at(bin);
        sum += (counts[bin] - expected) * (counts[bin] - expected) / expected;
    }
    return sum;
}

// The widest gap between the sample's CDF and `cdf`, times the root of the sample's size.
// For a right sampler of a continuous distribution it is above 1.95 once in a thousand times.
template <class T, class Cdf>
double kolmogorov_smirnov(std::vector<T> x, const Cdf& cdf) {
    std::sort(x.begin(), x.end());
    const auto n = static_cast<double>(x.size());
    double widest = 0, below = 0;
    for (const T value : x) {
        const double p = cdf(value);
        widest = std::max({widest, p - below / n, (below + 1) / n - p});
        ++below;
    }
    return widest * std::sqrt(n);
}

}  // namespace lab
