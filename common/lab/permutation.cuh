// A shuffle in which each element is found alone, with no memory and no other thread.
//
// Lay the numbers out in a grid. Rotate each row by a random amount, then each column, and repeat.
// A rotation loses nothing, so the result is a permutation; and to follow one number takes only the
// amounts of the rows and columns that it passes through. Ciphers call this a Feistel network.
#pragma once

#include "generator.cuh"

namespace lab {

class Permutation {
  public:
    LAB_HOST_DEVICE Permutation(Generator rng, std::int64_t count)
        : keys_(rng.draw<rounds>(RandomBits<std::uint32_t, detail::Purpose::permutation>(), 0)),
          count_(count) {
        detail::require(count >= 0, "permutation: count is negative");
        detail::require(count <= std::int64_t{1} << 48, "permutation: count is above 2^48");
        while (std::int64_t{1} << 2 * column_bits_ < count) ++column_bits_;
        const std::int64_t rows_needed = ((count - 1) >> column_bits_) + 1;
        if (rows_needed > rows_) rows_ = static_cast<std::uint32_t>(rows_needed);
    }

    LAB_HOST_DEVICE std::int64_t size() const { return count_; }

    // The grid has spare cells. Going on from one leads back in the end, and never to where
    // another number lands: this is cycle walking.
    LAB_HOST_DEVICE std::int64_t operator()(std::int64_t i) const {
        detail::require(i >= 0 && i < count_, "permutation: i is not from 0 to count - 1");
        do {
            i = follow(i);
        } while (i >= count_);
        return i;
    }

  private:
    // Two numbers stay in step through a pair of rounds by chance once in 16 at most, so through
    // all of them once in 2^32.
    static constexpr int rounds = 16;
    static constexpr int least_side_bits = 4;

    // From 0 to length - 1. Two multiplications (MurmurHash3's) carry each bit up to the top ones.
    LAB_HOST_DEVICE static std::uint32_t amount(std::uint32_t key, std::uint32_t line,
                                                std::uint32_t length) {
        const std::uint32_t mixed = (line ^ key) * 0x85EBCA6B;
        return detail::multiply_high((mixed ^ (mixed >> 15)) * 0xC2B2AE35, length);
    }

    LAB_HOST_DEVICE std::int64_t follow(std::int64_t cell) const {
        const std::uint32_t columns = 1U << column_bits_;
        auto row = static_cast<std::uint32_t>(cell >> column_bits_);
        auto column = static_cast<std::uint32_t>(cell) & (columns - 1);
        for (int round = 0; round < rounds; round += 2) {
            column = (column + amount(keys_[round], row, columns)) & (columns - 1);
            row += amount(keys_[round + 1], column, rows_);
            if (row >= rows_) row -= rows_;
        }
        return std::int64_t{row} << column_bits_ | column;
    }

    Vec<std::uint32_t, rounds> keys_;
    std::int64_t count_;
    // A grid of a few cells mixes badly, so a small count gets one of 16 by 16.
    int column_bits_ = least_side_bits;
    std::uint32_t rows_ = 1 << least_side_bits;
};

}  // namespace lab
