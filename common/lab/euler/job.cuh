// One batch of Euler paths, as a backend receives it. Every backend calls this same step(), which
// is why all give the same bits.
#pragma once

#include "../backends/capabilities.cuh"
#include "model.cuh"

namespace lab {

// `Noise` gives the random increments: noise.of_path(p).take<S>(g) is a Vec of those of steps
// g * S and onwards, with `noises` values for each of S steps.
template <class Model, class Noise>
struct EulerJob {
    using Traits = detail::ModelTraits<Model>;
    using T = typename Traits::Scalar;
    using State = typename Traits::State;
    using Variables = typename Traits::Variables;
    static constexpr int variables = Traits::variables, noises = Traits::noises;

    // x + drift * dt + diffusion * dw. Each fma is spelt out, so that no compiler has a choice.
    LAB_MAY_CALL_HOST
    LAB_HOST_DEVICE State step(const State& x, std::int64_t k, const T* dw) const {
        const T t = std::fma(static_cast<T>(k), dt, T(0));  // a bare product could be fused later
        const auto drift = detail::as_vec(model.drift(t, x));
        const auto diffusion = detail::as_vec(model.diffusion(t, x));
        Variables next = detail::as_vec(x);
        for (int v = 0; v < variables; ++v) {
            next[v] = std::fma(drift[v], dt, next[v]);
            if constexpr (Traits::mixes_noises) {
                for (int w = 0; w < noises; ++w)
                    next[v] = std::fma(diffusion[v][w], dw[w], next[v]);
            } else {
                next[v] = std::fma(diffusion[v], dw[v], next[v]);
            }
        }
        if constexpr (std::is_same_v<State, T>) {
            return next[0];
        } else {
            return next;
        }
    }

    // What is stored of a state.
    LAB_MAY_CALL_HOST
    LAB_HOST_DEVICE Variables observed(const State& x) const {
        if constexpr (detail::has_observed<Model>) {
            return detail::as_vec(State(model.observed(x)));
        } else {
            return detail::as_vec(x);
        }
    }

    // Where in the output a variable's series begins. It has steps + 1 values, the start first.
    LAB_HOST_DEVICE std::int64_t series(std::int64_t path, int variable) const {
        return (path * variables + variable) * (steps + 1);
    }

    Model model;
    Noise noise;
    T dt;
    std::int64_t steps, paths;
};

namespace detail {

// Independent increments. Each path has a substream, so its batch makes no difference to it.
template <class T, int noises>
struct BrownianNoise {
    struct Path {
        template <int steps>
        LAB_HOST_DEVICE Vec<T, steps * noises> take(std::int64_t group) const {
            auto dw = rng.draw<steps * noises>(StandardNormal<T, Purpose::brownian>(), group);
            for (int i = 0; i < dw.size; ++i) dw[i] *= root_dt;
            return dw;
        }

        Generator rng;
        T root_dt;
    };

    LAB_HOST_DEVICE Path of_path(std::int64_t path) const {
        return {rng.substream(first + path), root_dt};
    }

    Generator rng;
    std::int64_t first;
    T root_dt;
};

// Increments that are already in memory: for each path, a row for each noise.
template <class T, int noises>
struct StoredNoise {
    LAB_HOST_DEVICE StoredNoise of_path(std::int64_t path) const {
        return {rows + path * noises * length, length};
    }

    template <int steps>
    LAB_HOST_DEVICE Vec<T, steps * noises> take(std::int64_t group) const {
        Vec<T, steps * noises> dw;
        for (int i = 0; i < dw.size; ++i) {
            const std::int64_t k = group * steps + i / noises;
            dw[i] = k < length ? rows[i % noises * length + k] : 0;
        }
        return dw;
    }

    const T* rows;
    std::int64_t length;
};

}  // namespace detail
}  // namespace lab
