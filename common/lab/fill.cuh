// The one kernel behind every fill: out[i] = rule(i), at the speed of memory.
// Lab 05 builds up to it.
#pragma once

#include "check.cuh"
#include "grid.cuh"
#include "support/vec.cuh"

namespace lab::detail {

// A rule gives element i as rule(i), and a whole pack of elements as rule.pack(number).
// Each block fills one tile, of Rule::packs_per_thread packs for each of its threads.
template <class T, class Rule>
constexpr int tile_size = block_size * Rule::packs_per_thread * Pack<T>::size;

template <class T, class Rule>
__global__ void fill_kernel(T* out, std::int64_t count, std::int64_t whole_tiles, Rule rule) {
    const std::int64_t tile = blockIdx.x;
    if (tile < whole_tiles) {
        const std::int64_t first = tile * block_size * Rule::packs_per_thread + threadIdx.x;
#pragma unroll
        for (int turn = 0; turn < Rule::packs_per_thread; ++turn) {
            // Index the packs, not the elements: otherwise nvcc splits the store into its parts.
            const std::int64_t number = first + std::int64_t{turn} * block_size;
            reinterpret_cast<uint4*>(out)[number] = bit_cast<uint4>(rule.pack(number));
        }
    } else {
        const std::int64_t end = min(count, (tile + 1) * tile_size<T, Rule>);
        for (std::int64_t i = tile * tile_size<T, Rule> + threadIdx.x; i < end; i += block_size) {
            out[i] = rule(i);
        }
    }
}

template <class T, class Rule>
void fill_by_packs(const char* name, T* out, std::int64_t count, const Rule& rule,
                   cudaStream_t stream) {
    static_assert(std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                  "a fill makes float, double, or integers of 32 or 64 bits");
    if (count < 0) throw std::invalid_argument(std::string(name) + ": count is negative");
    if (count == 0) return;
    const auto address = reinterpret_cast<std::uintptr_t>(out);
    if (out == nullptr || address % sizeof(T) != 0) {
        throw std::invalid_argument(std::string(name) + ": out is null or misaligned");
    }
    // A pack must start at a multiple of 16 bytes, as an allocation does.
    const std::int64_t whole_tiles =
        address % sizeof(Pack<T>) == 0 ? count / tile_size<T, Rule> : 0;
    const unsigned tiles = blocks_for(count, tile_size<T, Rule>);
    fill_kernel<<<tiles, block_size, 0, stream>>>(out, count, whole_tiles, rule);
    check_launch(name);
}

// For a rule that gains nothing from making a pack's elements together.
template <class T, class Rule>
struct OneByOne : Rule {
    static constexpr int packs_per_thread = 1;

    __device__ Pack<T> pack(std::int64_t number) const {
        Pack<T> pack;
        for (int k = 0; k < pack.size; ++k) pack[k] = (*this)(number * pack.size + k);
        return pack;
    }
};

template <class T, class Rule>
void fill(const char* name, T* out, std::int64_t count, const Rule& rule, cudaStream_t stream) {
    fill_by_packs(name, out, count, OneByOne<T, Rule>{rule}, stream);
}

}  // namespace lab::detail
