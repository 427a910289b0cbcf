// Fills host memory with the values that the GPU would give. It needs no CUDA.
#pragma once

#include <algorithm>

#include "generator.cuh"

namespace lab {

// Writes elements `first` and onwards. Threads may each fill a part of one buffer.
// With everything inlined (flatten) and -O3 -march=native -fno-math-errno, the loop is vectorised.
template <class Distribution>
__attribute__((flatten)) void sample_on_host(Generator rng, typename Distribution::Value* out,
                                             std::int64_t count, Distribution distribution,
                                             std::uint64_t first = 0) {
    detail::require(count >= 0, "sample_on_host: count is negative");
    detail::require(out != nullptr || count == 0, "sample_on_host: out is null");
    constexpr int lanes = Distribution::Block::lanes;

    std::int64_t done = 0;
    for (; done < count && (first + done) % lanes != 0; ++done) {
        out[done] = rng.draw(distribution, first + done);
    }
    const std::int64_t blocks = (count - done) / lanes;
    const std::uint64_t first_block = (first + done) / lanes;
    for (std::int64_t block = 0; block < blocks; ++block) {
        const auto values = rng.draw<lanes>(distribution, first_block + block);
        for (int lane = 0; lane < lanes; ++lane) out[done + block * lanes + lane] = values[lane];
    }
    for (done += blocks * lanes; done < count; ++done) {
        out[done] = rng.draw(distribution, first + done);
    }
}

}  // namespace lab
