// Fills device memory from any distribution.
#pragma once

#include "fill.cuh"
#include "host_random.cuh"
#include "tensor.cuh"

namespace lab {
namespace detail {

template <class Distribution>
struct Draws {
    using T = typename Distribution::Value;

    // Philox's round keys are the same for every pack, so a thread works them out just once.
    static constexpr int packs_per_thread = 8;

    __device__ T operator()(std::int64_t i) const { return rng.draw(distribution, i); }
    __device__ Pack<T> pack(std::int64_t number) const {
        return rng.draw<Pack<T>::size>(distribution, number);
    }

    Generator rng;
    Distribution distribution;
};

}  // namespace detail

template <class Distribution>
void sample_into(Generator rng, typename Distribution::Value* out, std::int64_t count,
                 const Distribution& distribution, cudaStream_t stream = nullptr) {
    detail::fill_by_packs("sample", out, count, detail::Draws<Distribution>{rng, distribution},
                          stream);
}

template <class Distribution>
auto sample(Generator rng, Shape shape, const Distribution& distribution) {
    Tensor<typename Distribution::Value> tensor(std::move(shape));
    sample_into(rng, tensor.data(), tensor.size(), distribution);
    return tensor;
}

}  // namespace lab
