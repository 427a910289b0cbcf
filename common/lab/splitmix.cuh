// Scrambles a seed, so that nearby ones have nothing in common.
#pragma once

#include "support/portable.cuh"

namespace lab {

// 2^64 divided by the golden ratio: odd, with ones and zeros well mixed.
constexpr std::uint64_t golden_bits = 0x9E3779B97F4A7C15;

// The first output of SplitMix64. Its multiplications let every bit of the seed reach every bit of
// the result, which shifts and XORs alone do only in a linear, predictable way. Each step can be
// undone, so no two seeds give the same result.
LAB_HOST_DEVICE inline std::uint64_t splitmix64(std::uint64_t seed) {
    std::uint64_t z = seed + golden_bits;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

}  // namespace lab
