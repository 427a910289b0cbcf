// The arithmetic of a one-dimensional launch, in 64 bits. Lab 00 shows what 32 bits do.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace lab {

constexpr int warp_size = 32;
constexpr int block_size = 256;

// Enough blocks for `count` items at `per_block` each. At least one: CUDA refuses an empty grid.
inline unsigned blocks_for(std::int64_t count, std::int64_t per_block = block_size) {
    if (per_block <= 0) throw std::invalid_argument("blocks_for: per_block must be positive");
    const std::int64_t blocks = count <= 0 ? 1 : (count - 1) / per_block + 1;
    if (blocks > INT32_MAX) {
        throw std::length_error("blocks_for: a count of " + std::to_string(count) +
                                " needs more blocks than a grid can have");
    }
    return static_cast<unsigned>(blocks);
}

// The calling thread's number within the whole grid.
__device__ inline std::int64_t global_index() {
    return static_cast<std::int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

}  // namespace lab
