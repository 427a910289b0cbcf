// Random numbers with no state: element i of a stream depends on the seed and on i alone. So any
// thread, or the host, can draw any element at any time. Lab 06 explains it.
#pragma once

#include "distributions.cuh"
#include "random/cholesky.cuh"
#include "random/correlation.cuh"
#include "splitmix.cuh"

namespace lab {

// What the functions that take no generator use.
constexpr std::uint64_t default_seed = 0;

// In place of a vector's length: a single value, and not a Vec.
constexpr int scalar = 0;

// Drawing changes nothing, so the same call gives the same values again. Give each use a substream.
class Generator {
  public:
    LAB_HOST_DEVICE explicit Generator(std::uint64_t seed = default_seed) noexcept
        : key_(splitmix64(seed)) {}

    // Independent of this generator and of its other substreams. For one parent, each step can be
    // undone, so no two k give the same key.
    LAB_HOST_DEVICE Generator substream(std::uint64_t k) const {
        return Generator(key_ ^ splitmix64(splitmix64(key_) + k));
    }

    LAB_HOST_DEVICE std::uint64_t key() const { return key_; }

    // Element i of the distribution's stream. With N, the Vec of elements i * N and onwards.
    template <int N = scalar, class Distribution>
    LAB_HOST_DEVICE auto draw(const Distribution& distribution, std::uint64_t i) const {
        using Block = typename Distribution::Block;
        if constexpr (N == scalar) {
            return distribution(Block(key_, i / Block::lanes), static_cast<int>(i % Block::lanes));
        } else if constexpr (N % Block::lanes == 0) {  // whole blocks: Philox runs once for each
            Vec<typename Distribution::Value, N> values;
            for (int first = 0; first < N; first += Block::lanes) {
                // Spelt out, as a compiler must see each lane to share work between two.
                const Block block(key_, i * (N / Block::lanes) + first / Block::lanes);
                values[first] = distribution(block, 0);
                values[first + 1] = distribution(block, 1);
                if constexpr (Block::lanes == 4) {
                    values[first + 2] = distribution(block, 2);
                    values[first + 3] = distribution(block, 3);
                }
            }
            return values;
        } else {
            Vec<typename Distribution::Value, N> values;
            for (int k = 0; k < N; ++k) values[k] = draw(distribution, i * N + k);
            return values;
        }
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto bits(std::uint64_t i) const {
        return draw<N>(RandomBits<T>(), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto uniform(std::uint64_t i, T lo = 0, T hi = 1) const {
        return draw<N>(Uniform<T>(lo, hi), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto normal(std::uint64_t i, T mean = 0, T sd = 1) const {
        return draw<N>(Normal<T>(mean, sd), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto lognormal(std::uint64_t i, T mean = 0, T sd = 1) const {
        return draw<N>(Lognormal<T>(mean, sd), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto exponential(std::uint64_t i, T rate = 1) const {
        return draw<N>(Exponential<T>(rate), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto bernoulli(std::uint64_t i, double p = 0.5) const {
        return draw<N>(Bernoulli<T>(p), i);
    }

    template <class T, int N = scalar>
    LAB_HOST_DEVICE auto uniform_int(std::uint64_t i, T lo, T hi) const {
        return draw<N>(UniformInt<T>(lo, hi), i);
    }

    // mean + factor * z, where `factor` is the covariance's lower Cholesky factor, row after row.
    template <class T, int N>
    LAB_HOST_DEVICE Vec<T, N> multivariate_normal(std::uint64_t i, const Vec<T, N>& mean,
                                                  const Vec<T, N * N>& factor) const {
        detail::check_mean_and_factor(mean.values, factor.values, N);
        Vec<T, N> x = draw<N>(detail::Uncorrelated<T>(), i);
        detail::correlate(x.values, mean.values, factor.values, N);
        return x;
    }

  private:
    std::uint64_t key_;
};

// A generator for this seed. It sets nothing: there is no global state to set.
[[nodiscard]] LAB_HOST_DEVICE inline Generator seed(std::uint64_t value) {
    return Generator(value);
}

}  // namespace lab
