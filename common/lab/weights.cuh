// Weights as whole numbers of a tiny unit. Integer sums are exact in any order, so a table built
// from them is the same on every device, and for every way of sharing out the work.
#pragma once

#include <algorithm>
#include <vector>

#include "support/portable.cuh"
#include "text.cuh"

namespace lab::detail {

inline void check_class_count(std::int64_t count) {
    require(count > 0, "categorical: weights is empty");
    require(count <= INT32_MAX, "categorical: weights has more than 2^31 - 1 classes");
}

template <class T>
void check_weights(const std::vector<T>& weights) {
    check_class_count(static_cast<std::int64_t>(weights.size()));
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (!std::isfinite(weights[i]) || weights[i] < 0) {
            throw std::invalid_argument("categorical: weights[" + to_text(i) + "] is " +
                                        to_text(weights[i]) +
                                        ", but must be finite and not negative");
        }
    }
    require(*std::max_element(weights.begin(), weights.end()) > 0,
            "categorical: weights are all zero");
}

// Scales by a power of two, which is exact, so that `count` weights add up to at most 2^62.
class WeightScale {
  public:
    WeightScale(double largest, std::int64_t count) : shift_(61 - std::ilogb(largest)) {
        for (std::int64_t room = 1; room < count; room *= 2) --shift_;
    }

    // Rounds up, so that only a weight of zero is never drawn.
    LAB_HOST_DEVICE std::uint64_t units(double weight) const {
        const auto rounded = static_cast<std::uint64_t>(std::ceil(std::ldexp(weight, shift_)));
        return rounded == 0 && weight > 0 ? 1 : rounded;
    }

  private:
    int shift_;
};

}  // namespace lab::detail
