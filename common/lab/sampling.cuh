// Categorical draws and permutations, as tensors of int64_t or, if asked, int32_t. Lab 08 explains
// them, and docs/random.md has the details. The values do not depend on that type.
#pragma once

#include "alias_table.cuh"
#include "cdf_table.cuh"
#include "permutation.cuh"
#include "sample.cuh"

namespace lab {

// `table` is a CdfTable or an AliasTable, and must live until the fill is done.
template <class Index, class Table>
void categorical_into(Generator rng, Index* out, std::int64_t count, const Table& table,
                      cudaStream_t stream = nullptr) {
    static_assert(std::is_integral_v<Index>, "categorical makes int64_t or int32_t");
    sample_into(rng, out, count, table.template sampler<Index>(), stream);
}

template <class Index = std::int64_t, class Table,
          class = decltype(std::declval<Table>().sampler())>
Tensor<Index> categorical(Generator rng, const Table& table, std::int64_t count) {
    detail::require(count >= 0, "categorical: count is negative");
    Tensor<Index> tensor({count});
    categorical_into(rng, tensor.data(), count, table);
    check(cudaStreamSynchronize(nullptr), "categorical");  // the table may be a temporary
    return tensor;
}

template <class Index = std::int64_t>
Tensor<Index> categorical(Generator rng, const std::vector<double>& weights, std::int64_t count) {
    return categorical<Index>(rng, CdfTable(weights), count);
}

template <class Index = std::int64_t>
Tensor<Index> categorical(const std::vector<double>& weights, std::int64_t count) {
    return categorical<Index>(Generator(), weights, count);
}

namespace detail {
template <class Index>
Permutation permutation_of(Generator rng, std::int64_t count) {
    static_assert(std::is_integral_v<Index>, "permutation makes int64_t or int32_t");
    require(sizeof(Index) == 8 || count <= std::int64_t{1} << 31,
            "permutation: count is too large for 32-bit indices");
    return {rng, count};
}
}  // namespace detail

template <class Index>
void permutation_into(Generator rng, Index* out, std::int64_t count,
                      cudaStream_t stream = nullptr) {
    detail::fill("permutation", out, count, detail::permutation_of<Index>(rng, count), stream);
}

// 0 to count - 1, in a random order.
template <class Index = std::int64_t>
Tensor<Index> permutation(Generator rng, std::int64_t count) {
    const Permutation order = detail::permutation_of<Index>(rng, count);  // may throw: so first
    Tensor<Index> tensor({count});
    detail::fill("permutation", tensor.data(), count, order, nullptr);
    return tensor;
}

template <class Index = std::int64_t>
Tensor<Index> permutation(std::int64_t count) {
    return permutation<Index>(Generator(), count);
}

}  // namespace lab
