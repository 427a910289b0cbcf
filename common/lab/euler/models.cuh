// The models that come with the engine. No coefficient adds to a bare product, which a GPU would
// fuse and the host would not.
#pragma once

#include <string>

#include "../support/vec.cuh"

namespace lab {
namespace detail {

template <class T>
T finite(T value, const char* name) {
    if (std::isfinite(value)) return value;
    throw std::invalid_argument(std::string(name) + " must be finite");
}

template <class T>
T not_negative(T value, const char* name) {
    if (finite(value, name) >= 0) return value;
    throw std::invalid_argument(std::string(name) + " must not be negative");
}

template <class T>
LAB_HOST_DEVICE T positive_part(T x) {
    return x < 0 ? 0 : x;
}

}  // namespace detail

// dx = mu dt + sigma dW
template <class T>
struct BrownianModel {
    BrownianModel(T start = 0, T mu = 0, T sigma = 1)
        : start(start),
          mu(detail::finite(mu, "Brownian motion: the drift mu")),
          sigma(detail::not_negative(sigma, "Brownian motion: the volatility sigma")) {}

    LAB_HOST_DEVICE T drift(T /*t*/, T /*x*/) const { return mu; }
    LAB_HOST_DEVICE T diffusion(T /*t*/, T /*x*/) const { return sigma; }

    T start, mu, sigma;
};

// Geometric Brownian motion: dx = mu x dt + sigma x dW
template <class T>
struct GbmModel {
    GbmModel(T start, T mu, T sigma)
        : start(start),
          mu(detail::finite(mu, "GBM: the drift mu")),
          sigma(detail::not_negative(sigma, "GBM: the volatility sigma")) {}

    LAB_HOST_DEVICE T drift(T /*t*/, T x) const { return mu * x; }
    LAB_HOST_DEVICE T diffusion(T /*t*/, T x) const { return sigma * x; }

    T start, mu, sigma;
};

// Ornstein-Uhlenbeck: dx = kappa (theta - x) dt + sigma dW
template <class T>
struct OuModel {
    OuModel(T start, T kappa, T theta, T sigma)
        : start(start),
          kappa(detail::not_negative(kappa, "Ornstein-Uhlenbeck: the rate kappa")),
          theta(detail::finite(theta, "Ornstein-Uhlenbeck: the level theta")),
          sigma(detail::not_negative(sigma, "Ornstein-Uhlenbeck: the volatility sigma")) {}

    LAB_HOST_DEVICE T drift(T /*t*/, T x) const { return kappa * (theta - x); }
    LAB_HOST_DEVICE T diffusion(T /*t*/, T /*x*/) const { return sigma; }

    T start, kappa, theta, sigma;
};

// Cox-Ingersoll-Ross: dx = kappa (theta - x) dt + sigma sqrt(x) dW
// A step can overshoot 0. The state then stays negative, but counts as 0: "full truncation".
template <class T>
struct CirModel {
    CirModel(T start, T kappa, T theta, T sigma)
        : start(detail::not_negative(start, "CIR: the start")),
          kappa(detail::not_negative(kappa, "CIR: the rate kappa")),
          theta(detail::not_negative(theta, "CIR: the level theta")),
          sigma(detail::not_negative(sigma, "CIR: the volatility sigma")) {}

    LAB_HOST_DEVICE T observed(T x) const { return detail::positive_part(x); }
    LAB_HOST_DEVICE T drift(T /*t*/, T x) const { return kappa * (theta - observed(x)); }
    LAB_HOST_DEVICE T diffusion(T /*t*/, T x) const { return sigma * std::sqrt(observed(x)); }

    T start, kappa, theta, sigma;
};

// Heston: a price, which is GBM, and its variance, which is CIR. Their noises have correlation rho.
template <class T>
struct HestonModel {
    using State = Vec<T, 2>;

    HestonModel(T price, T mu, CirModel<T> variance, T rho)
        : start{price, variance.start},
          mu(detail::finite(mu, "Heston: the drift mu")),
          variance(variance),
          mix{rho, std::sqrt(std::fma(-rho, rho, T(1)))} {
        detail::require(rho >= -1 && rho <= 1, "Heston: the correlation rho must be from -1 to 1");
    }

    LAB_HOST_DEVICE State observed(State x) const { return {x[0], variance.observed(x[1])}; }
    LAB_HOST_DEVICE State drift(T t, State x) const { return {mu * x[0], variance.drift(t, x[1])}; }
    LAB_HOST_DEVICE Vec<State, 2> diffusion(T /*t*/, State x) const {
        const T volatility = std::sqrt(variance.observed(x[1])), own = variance.sigma * volatility;
        return {State{volatility * x[0], 0}, State{own * mix[0], own * mix[1]}};
    }

    State start;
    T mu;
    CirModel<T> variance;
    Vec<T, 2> mix;  // the second row of the correlation's Cholesky factor
};

}  // namespace lab
