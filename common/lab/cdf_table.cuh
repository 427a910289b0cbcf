// Categorical draws by searching the running sums of the weights. The table is built on the device.
#pragma once

#include "distributions.cuh"
#include "fill.cuh"
#include "scan.cuh"
#include "weights.cuh"

namespace lab {
namespace detail {

// The first class from `low` to `high` whose running sum is above `target`.
__device__ inline int first_above(const std::uint64_t* sums, std::uint64_t target, int low,
                                  int high) {
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (sums[middle] > target) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

// Doubles that are not negative sort as their bits do. Every bad weight sorts above them all.
template <class T>
__global__ void largest_bits_kernel(unsigned long long* largest, const T* weights, int count) {
    unsigned long long mine = 0;
    for (std::int64_t i = global_index(); i < count; i += std::int64_t{gridDim.x} * blockDim.x) {
        const double weight = weights[i];
        if (weight != 0) mine = max(mine, bit_cast<unsigned long long>(weight));  // not -0
    }
    atomicMax(largest, mine);
}

template <class T>
struct Units {
    __device__ std::uint64_t operator()(std::int64_t i) const { return scale.units(weights[i]); }

    const T* weights;
    WeightScale scale;
};

// The class of the lowest word that begins with the bits j. One more entry ends the last range.
struct GuideEntry {
    __device__ int operator()(std::uint64_t j) const {
        if (j >> bits != 0) return classes - 1;
        return first_above(sums, multiply_high(j << (64 - bits), sums[classes - 1]), 0,
                           classes - 1);
    }

    const std::uint64_t* sums;
    int classes, bits;
};

}  // namespace detail

// A CdfTable as a distribution, to pass to a kernel. It points into the table.
template <class Index>
struct CdfSampler {
    using Value = Index;
    using Block = detail::RandomBlock<std::uint64_t, detail::Purpose::categorical>;

    // The guide narrows the search by the word's top bits, mostly to a single class.
    __device__ Index from_bits(std::uint64_t word) const {
        const int* range = guide + (word >> (64 - guide_bits));
        return detail::first_above(sums, detail::multiply_high(word, total), range[0], range[1]);
    }

    __device__ Index operator()(const Block& block, int lane) const {
        return from_bits(block[lane]);
    }

    const std::uint64_t* sums;
    const int* guide;
    std::uint64_t total;
    int guide_bits;
};

// The weights need not add up to 1. Building waits for the device, so any stream may then use it.
class CdfTable {
  public:
    // The word behind each draw, for checking one on the host.
    using Bits = RandomBits<std::uint64_t, detail::Purpose::categorical>;

    explicit CdfTable(const std::vector<double>& weights)
        : CdfTable(Tensor<double>::from_host(weights)) {}
    explicit CdfTable(std::initializer_list<double> weights)
        : CdfTable(std::vector<double>(weights)) {}

    template <class T>
    explicit CdfTable(const Tensor<T>& weights) {
        static_assert(std::is_floating_point_v<T>, "weights are float or double");
        detail::check_class_count(weights.size());
        detail::require(weights.shape().size() == 1, "categorical: weights must have one axis");
        const int classes = static_cast<int>(weights.size());
        while (std::int64_t{1} << guide_bits_ < 2 * weights.size()) ++guide_bits_;
        sums_ = Tensor<std::uint64_t>({classes + detail::scan_scratch_size(classes)});
        guide_ = Tensor<int>({(std::int64_t{1} << guide_bits_) + 1});

        std::uint64_t* sums = sums_.data();
        const detail::WeightScale scale(largest_of(weights), classes);
        detail::fill("categorical", sums, classes, detail::Units<T>{weights.data(), scale},
                     nullptr);
        detail::inclusive_scan(sums, classes, sums + classes);
        detail::fill("categorical", guide_.data(), guide_.size(),
                     detail::GuideEntry{sums, classes, guide_bits_}, nullptr);
        check(cudaMemcpy(&total_, sums + classes - 1, sizeof total_, cudaMemcpyDeviceToHost),
              "building a CdfTable");
    }

    template <class Index = std::int64_t>
    CdfSampler<Index> sampler() const {
        return {sums_.data(), guide_.data(), total_, guide_bits_};
    }

  private:
    template <class T>
    static double largest_of(const Tensor<T>& weights) {
        constexpr unsigned most_blocks = 64;  // each thread ends in an atomic, so keep them few
        auto bits = Tensor<unsigned long long>::from_host({0});
        detail::
            largest_bits_kernel<<<std::min(most_blocks, blocks_for(weights.size())), block_size>>>(
                bits.data(), weights.data(), static_cast<int>(weights.size()));
        check_launch("categorical");
        const auto largest = detail::bit_cast<double>(bits.to_host()[0]);
        if (std::isfinite(largest) && largest > 0) return largest;
        detail::check_weights(weights.to_host());  // finds which weight it is, and throws
        throw std::logic_error("categorical: the device and the host disagree about the weights");
    }

    Tensor<std::uint64_t> sums_;  // then the scan's scratch
    Tensor<int> guide_;
    std::uint64_t total_ = 0;
    int guide_bits_ = 8;
};

}  // namespace lab
