// The one kernel behind every factory: out[i] = rule(i), at the speed of memory.
// Lab 05 builds up to it.
#pragma once

#include <type_traits>

#include "check.cuh"
#include "grid.cuh"

namespace lab::detail {

template <class T>
constexpr bool is_element_type = std::is_same_v<T, float> || std::is_same_v<T, double> ||
                                 std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::int64_t>;

// A pack is 16 bytes, the widest store that a thread has.
constexpr int pack_bytes = 16;
template <class T>
constexpr int pack_size = pack_bytes / static_cast<int>(sizeof(T));

// Elements i and onwards, as one of CUDA's vector types.
template <class T, class Rule>
__device__ auto pack_at(std::int64_t i, const Rule& rule) {
    if constexpr (sizeof(T) == 4) {
        using Pack = std::conditional_t<std::is_integral_v<T>, int4, float4>;
        return Pack{rule(i), rule(i + 1), rule(i + 2), rule(i + 3)};
    } else {
        using Pack = std::conditional_t<std::is_integral_v<T>, longlong2, double2>;
        return Pack{rule(i), rule(i + 1)};
    }
}

// A pack must start at a multiple of 16 bytes, so the buffer is `head` loose elements, then
// `packs` whole packs, then the loose elements that are left.
template <class T, class Rule>
__global__ void fill_kernel(T* out, std::int64_t count, int head, std::int64_t packs, Rule rule) {
    // Index the packs, not the elements: otherwise nvcc splits each store into its parts.
    auto* const aligned = reinterpret_cast<decltype(pack_at<T>(0, rule))*>(out + head);
    const std::int64_t pack = global_index();
    if (pack < packs) aligned[pack] = pack_at<T>(head + pack * pack_size<T>, rule);

    if (blockIdx.x != 0) return;
    const std::int64_t loose = threadIdx.x, tail = head + packs * pack_size<T> + loose;
    if (loose < head) out[loose] = rule(loose);
    if (tail < count) out[tail] = rule(tail);
}

template <class T, class Rule>
void fill(const char* factory, T* out, std::int64_t count, const Rule& rule, cudaStream_t stream) {
    static_assert(is_element_type<T>, "the factories make float, double, int32_t or int64_t");
    if (count < 0) throw std::invalid_argument(std::string(factory) + ": count is negative");
    if (count == 0) return;
    const auto address = reinterpret_cast<std::uintptr_t>(out);
    if (out == nullptr || address % sizeof(T) != 0) {
        throw std::invalid_argument(std::string(factory) + ": out is null or misaligned");
    }

    const int to_boundary =
        static_cast<int>((pack_bytes - address % pack_bytes) % pack_bytes / sizeof(T));
    const int head = count < to_boundary ? static_cast<int>(count) : to_boundary;
    const std::int64_t packs = (count - head) / pack_size<T>;
    fill_kernel<<<blocks_for(packs), block_size, 0, stream>>>(out, count, head, packs, rule);
    check_launch(factory);
}

}  // namespace lab::detail
