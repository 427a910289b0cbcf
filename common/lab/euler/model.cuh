// What the engine learns from a model's type. A model is a struct with
//
//   start            a T, or for several variables a Vec<T, N>
//   drift(t, x)      of the same type as start
//   diffusion(t, x)  likewise, for a noise of its own on each variable; or a Vec<Vec<T, W>, N>,
//                    whose row v says how strongly each of W noises moves variable v
//   observed(x)      optional: what to store, where that is not x itself
#pragma once

#include "../support/vec.cuh"

namespace lab {

// A kernel keeps a path's variables in registers, and a tile of each, and of each noise, in shared
// memory.
constexpr int most_device_variables = 4, most_device_noises = 32;

namespace detail {

template <class T>
LAB_HOST_DEVICE Vec<T, 1> as_vec(T x) {
    return {x};
}
template <class T, int N>
LAB_HOST_DEVICE Vec<T, N> as_vec(const Vec<T, N>& x) {
    return x;
}

template <class Diffusion>
constexpr int matrix_columns = 0;
template <class T, int W, int N>
inline constexpr int matrix_columns<Vec<Vec<T, W>, N>> = W;

template <class Model, class = void>
constexpr bool has_observed = false;
template <class Model>
inline constexpr bool has_observed<
    Model,
    std::void_t<decltype(std::declval<const Model&>().observed(std::declval<Model>().start))>> =
    true;

// A coefficient that is a data member, such as a std::function, leads to host code.
template <class Model, class = void>
constexpr bool stores_drift = false;
template <class Model>
inline constexpr bool stores_drift<Model, std::void_t<decltype(&Model::drift)>> =
    std::is_member_object_pointer_v<decltype(&Model::drift)>;
template <class Model, class = void>
constexpr bool stores_diffusion = false;
template <class Model>
inline constexpr bool stores_diffusion<Model, std::void_t<decltype(&Model::diffusion)>> =
    std::is_member_object_pointer_v<decltype(&Model::diffusion)>;

template <class Model>
struct ModelTraits {
    using State = std::remove_const_t<decltype(Model::start)>;
    using Variables = decltype(as_vec(State()));
    using Scalar = std::decay_t<decltype(Variables()[0])>;
    using Drift = decltype(std::declval<const Model&>().drift(Scalar(), State()));
    using Diffusion = decltype(std::declval<const Model&>().diffusion(Scalar(), State()));

    static constexpr int variables = Variables::size;
    static constexpr bool mixes_noises = matrix_columns<Diffusion> != 0;
    static constexpr int noises = mixes_noises ? matrix_columns<Diffusion> : variables;

    static_assert(std::is_same_v<Drift, State>, "a model's drift must have the type of its start");
    static_assert(
        std::is_same_v<Diffusion, State> ||
            std::is_same_v<Diffusion, Vec<Vec<Scalar, noises>, variables>>,
        "a model's diffusion must have the type of its start, or a row for each variable");

    // The one fallback rule: why no kernel can carry this model, or null.
    static constexpr const char* fallback =
        variables > most_device_variables ? "it has more than 4 state variables"
        : noises > most_device_noises     ? "it has more than 32 noises"
        : stores_drift<Model> || stores_diffusion<Model>
            ? "a coefficient is a stored function, such as a std::function"
        : !std::is_trivially_copyable_v<Model> ? "its model cannot be copied as plain bytes"
                                               : nullptr;
};

}  // namespace detail
}  // namespace lab
