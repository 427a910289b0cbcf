// Categorical draws with a single look-up: Walker's alias method, built on the host as Vose does.
//
// There is a column for each class, and all are equally full. A column holds some of its own class,
// topped up with one other, its alias.
#pragma once

#include "counter_layout.cuh"
#include "tensor.cuh"
#include "weights.cuh"

namespace lab {

// Aligned, so that a thread loads it in one go.
struct alignas(16) AliasColumn {
    std::uint64_t own;  // how much of the column is its own class
    std::int64_t alias;
};

// An AliasTable as a distribution, to pass to a kernel. It points into the table.
template <class Index>
struct AliasSampler {
    using Value = Index;
    using Block = detail::RandomBlock<std::uint64_t, detail::Purpose::alias>;

    // As a fraction, word * classes has a whole part, the column, and a rest, the height in it.
    __device__ Index from_bits(std::uint64_t word) const {
        const std::uint64_t number = detail::multiply_high(word, classes);
        const AliasColumn column = columns[number];
        const bool is_own = detail::multiply_high(word * classes, capacity) < column.own;
        return static_cast<Index>(is_own ? number : column.alias);
    }

    __device__ Index operator()(const Block& block, int lane) const {
        return from_bits(block[lane]);
    }

    const AliasColumn* columns;
    std::uint64_t classes, capacity;
};

// The weights need not add up to 1. Building waits for the device, so any stream may then use it.
class AliasTable {
  public:
    explicit AliasTable(const std::vector<double>& weights) {
        const auto classes = static_cast<std::int64_t>(weights.size());
        detail::check_weights(weights);
        const detail::WeightScale scale(*std::max_element(weights.begin(), weights.end()), classes);
        // Multiplied by the number of columns, the units fill each to exactly their old total.
        std::vector<AliasColumn> columns(classes);
        for (std::int64_t i = 0; i < classes; ++i) {
            columns[i] = {scale.units(weights[i]) * classes, i};
            capacity_ += scale.units(weights[i]);
        }
        level(columns);
        columns_ = Tensor<AliasColumn>::from_host(columns);
        check(cudaStreamSynchronize(nullptr), "building an AliasTable");
    }
    explicit AliasTable(std::initializer_list<double> weights)
        : AliasTable(std::vector<double>(weights)) {}

    template <class Index = std::int64_t>
    AliasSampler<Index> sampler() const {
        return {columns_.data(), static_cast<std::uint64_t>(columns_.size()), capacity_};
    }

    const Tensor<AliasColumn>& columns() const { return columns_; }
    std::uint64_t capacity() const { return capacity_; }

  private:
    // Tops up each short column from a tall one, which may then be short itself. The arithmetic is
    // exact, so a tall one is left for as long as a short one is.
    void level(std::vector<AliasColumn>& columns) const {
        std::vector<std::int64_t> short_ones, tall_ones;
        for (const AliasColumn& column : columns) {
            (column.own < capacity_ ? short_ones : tall_ones).push_back(column.alias);
        }
        while (!short_ones.empty()) {
            AliasColumn& taker = columns[short_ones.back()];
            short_ones.pop_back();
            taker.alias = tall_ones.back();
            AliasColumn& giver = columns[taker.alias];
            giver.own -= capacity_ - taker.own;
            if (giver.own < capacity_) {
                tall_ones.pop_back();
                short_ones.push_back(taker.alias);
            }
        }
    }

    Tensor<AliasColumn> columns_;
    std::uint64_t capacity_ = 0;
};

}  // namespace lab
