// The seeded orders in which blocks and threads run.
#pragma once

#include <cstdint>
#include <numeric>

#include "machine/settings.h"

namespace warpbook::detail {

// SplitMix64. The same seed gives the same schedule, so a fault shows the same way twice.
inline std::uint64_t next_random() {
    static std::uint64_t draws = 0;
    std::uint64_t z = settings.seed + ++draws * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

// Visits 0..count-1 in strides. It needs no table, however large the grid.
class BlockOrder {
  public:
    explicit BlockOrder(std::uint64_t count) : count_(count) {
        if (count < 2) return;
        first_ = 1 + next_random() % (count - 1);  // never block 0, so never the plain order
        stride_ = 1 + next_random() % (count - 1);
        while (std::gcd(stride_, count) != 1) ++stride_;
    }

    std::uint64_t count() const { return count_; }
    std::uint64_t operator[](std::uint64_t turn) const {
        return (first_ + static_cast<unsigned __int128>(stride_) * turn) % count_;
    }

  private:
    std::uint64_t count_ = 0, first_ = 0, stride_ = 1;
};

}  // namespace warpbook::detail
