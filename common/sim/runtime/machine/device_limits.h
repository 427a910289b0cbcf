// The simulated device: an A100's limits, or for the PTX engine an H100's, on a small chip.
#pragma once

#include <array>
#include <cstddef>

namespace warpbook::detail::limits {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

constexpr unsigned warp_size = 32;
constexpr unsigned block_threads = 1024;
constexpr unsigned block_depth = 64;
constexpr unsigned grid_width = 0x7fffffff;
constexpr unsigned grid_height = 65535;

constexpr std::size_t shared_bytes = 48 * kib;
constexpr std::size_t shared_bytes_reserved = 1 * kib;
constexpr std::size_t shared_allocation_unit = 128;

constexpr int multiprocessors = 16;
constexpr int multiprocessor_threads = 2048;
constexpr int multiprocessor_blocks = 32;

// Shared memory and the L1 cache divide one store, in these ways only.
#ifdef WARPBOOK_PTX
constexpr int generation = 9;
constexpr std::array multiprocessor_shared_sizes = {
    8 * kib, 16 * kib, 32 * kib, 64 * kib, 100 * kib, 132 * kib, 164 * kib, 196 * kib, 228 * kib};
#else
constexpr int generation = 8;
constexpr std::array multiprocessor_shared_sizes = {8 * kib,   16 * kib,  32 * kib, 64 * kib,
                                                    100 * kib, 132 * kib, 164 * kib};
#endif
constexpr std::size_t shared_bytes_opt_in =
    multiprocessor_shared_sizes.back() - shared_bytes_reserved;

// Twice the local memory that CUDA allows a thread, as unoptimised code needs more.
constexpr std::size_t thread_stack_bytes = 1 * mib;

// cudaLimitStackSize. Whatever else a call keeps on a GPU's stack, it keeps its return address.
constexpr std::size_t first_stack_limit = 1 * kib;
inline std::size_t stack_limit = first_stack_limit;
inline std::size_t deepest_recursion() { return stack_limit / 8; }

}  // namespace warpbook::detail::limits
