// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (2011). It turns a counter into four random words, and has no state.
#pragma once

#include "support/vec.cuh"

namespace lab {

using Words = Vec<std::uint32_t, 4>;

// The key's low half is the paper's first key word.
LAB_HOST_DEVICE inline Words philox4x32(Words counter, std::uint64_t key) {
    // The paper's authors searched for multipliers that spread each bit fastest.
    constexpr std::uint32_t multiplier0 = 0xD2511F53, multiplier1 = 0xCD9E8D57;
    // The fractions of the golden ratio and of the root of 3, to make each round's key differ.
    constexpr std::uint32_t step0 = 0x9E3779B9, step1 = 0xBB67AE85;
    constexpr int rounds = 10;  // seven pass the paper's tests; three more are a margin

    std::uint32_t a = counter[0], b = counter[1], c = counter[2], d = counter[3];
    auto key0 = static_cast<std::uint32_t>(key), key1 = static_cast<std::uint32_t>(key >> 32);
    for (int round = 0; round < rounds; ++round) {
        const std::uint32_t high0 = detail::multiply_high(a, multiplier0), low0 = a * multiplier0;
        const std::uint32_t high1 = detail::multiply_high(c, multiplier1), low1 = c * multiplier1;
        a = high1 ^ b ^ key0;
        b = low1;
        c = high0 ^ d ^ key1;
        d = low0;
        key0 += step0;
        key1 += step1;
    }
    return {a, b, c, d};
}

}  // namespace lab
