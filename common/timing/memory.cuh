// How fast the caches and the memory are.
#pragma once

#include "bench.cuh"

enum class Use : char { read, write, add };

// Makes a ring in which each place holds the address of the next.
__global__ void link_ring(size_t* ring, size_t stride, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        ring[i * stride] = reinterpret_cast<size_t>(ring + (i + 1) % count * stride);
    }
}

constexpr int chase_steps = 4096;

// Each load needs the one before. `Cached` lets it stay in L1.
template <bool Cached>
__global__ void chase(size_t* ring) {
    size_t* place = ring;
    for (int i = 0; i < chase_steps; ++i) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): these loads take no pointers
        place = reinterpret_cast<size_t*>(Cached ? __ldca(place) : __ldcg(place));
    }
    if (place == nullptr) ring[0] = 0;
}

__device__ inline unsigned scrambled(unsigned x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

constexpr int block_threads = 256, accesses = 4;

// Uses the first `length` elements, as often as the grid is long enough for. It passes L1 by.
template <Use How, bool Scatters, class T>
__global__ void sweep(T* zeros, unsigned length) {
    unsigned seen = 0;
#pragma unroll
    for (unsigned i = 0; i < accesses; ++i) {
        const unsigned number = (blockIdx.x * accesses + i) * block_threads + threadIdx.x;
        T* const element =
            zeros + (Scatters ? __umulhi(scrambled(number), length) : number % length);
        if constexpr (How == Use::read) {
            const T value = __ldcg(element);
            seen |= reinterpret_cast<const unsigned&>(value);
        }
        if constexpr (How == Use::write) *element = T();
        if constexpr (How == Use::add) atomicAdd(element, T());
    }
    if (seen != 0) zeros[0] = T();
}

__global__ void copy(uint4* to, const uint4* from) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    to[i] = from[i];
}

// These two run as one block, and so on one multiprocessor. They go round half a mebibyte.
constexpr unsigned ring_length = 512 * kib / sizeof(uint4);

__global__ void __launch_bounds__(full_block) read_again(uint4* zeros, int count) {
    unsigned seen = 0;
#pragma unroll 8
    for (int i = 0; i < count; ++i) {
        const uint4 value = __ldcg(&zeros[(threadIdx.x + i * full_block) % ring_length]);
        seen |= value.x | value.y | value.z | value.w;
    }
    if (seen != 0) zeros[0] = {};
}

__global__ void write_again(uint4* zeros, int count) {
    for (int i = 0; i < count; ++i) {
        __stcg(&zeros[(threadIdx.x + i * full_block) % ring_length], uint4());
    }
}

template <Use How, bool Scatters, class T>
double uses_a_microsecond(const Bench& bench, size_t bytes, size_t uses) {
    const auto blocks = static_cast<unsigned>(uses / accesses / block_threads);
    return uses / work_microseconds(bench, [&] {
               sweep<How, Scatters><<<blocks, block_threads>>>(bench.as<T>(), bytes / sizeof(T));
           });
}

template <Use How>
double bytes_a_microsecond(const Bench& bench, size_t bytes) {
    return sizeof(uint4) *
           uses_a_microsecond<How, false, uint4>(bench, bytes, bench.bytes / sizeof(uint4));
}

template <bool Cached>
double latency_within(const Bench& bench, size_t lines) {
    link_ring<<<1, 1>>>(bench.as<size_t>(), 16, lines);
    const double time =
        work_microseconds(bench, [&] { chase<Cached><<<1, 1>>>(bench.as<size_t>()); });
    return time * bench.megahertz / chase_steps;
}

// Writing the rest of the memory pushes the ring out of L2.
inline double dram_latency(const Bench& bench) {
    link_ring<<<1, 1>>>(bench.as<size_t>(), 528, chase_steps);
    LAB_CHECK(cudaMemset(bench.as<char>() + 32 * mib, 0, bench.bytes - 32 * mib));
    const double time =
        warpbook::detail::microseconds_of([&] { chase<false><<<1, 1>>>(bench.as<size_t>()); });
    LAB_CHECK(cudaMemset(bench.memory, 0, bench.bytes));
    return (time - bench.launch_microseconds) * bench.megahertz / chase_steps;
}

// The size at which reading again and again takes half of the way from L2's time to DRAM's.
inline size_t useful_l2_bytes(const Bench& bench, double l2_rate, double dram_rate) {
    const size_t step = std::max<size_t>(bench.device.l2CacheSize / mib / 25, 1) * mib;
    size_t bytes = step;
    while (bytes < static_cast<size_t>(bench.device.l2CacheSize) &&
           2 / bytes_a_microsecond<Use::read>(bench, bytes) < 1 / l2_rate + 1 / dram_rate) {
        bytes += step;
    }
    return bytes;
}

inline void measure_memory(const Bench& bench) {
    give("l1_latency", latency_within<true>(bench, 32));
    give("l2_latency", latency_within<false>(bench, chase_steps));
    give("dram_latency", dram_latency(bench));

    const size_t small = bench.device.l2CacheSize / 8 / kib * kib,
                 half = bench.bytes / sizeof(uint4) / 2;
    const double l2 = bytes_a_microsecond<Use::read>(bench, small);
    const double dram = bytes_a_microsecond<Use::read>(bench, bench.bytes);
    const double copying = work_microseconds(bench, [&] {
        copy<<<half / block_threads, block_threads>>>(bench.as<uint4>(), bench.as<uint4>() + half);
    });
    constexpr int count = 1024;
    const double alone =
        work_microseconds(bench, [&] { read_again<<<1, full_block>>>(bench.as<uint4>(), count); });
    const double writing_alone =
        work_microseconds(bench, [&] { write_again<<<1, full_block>>>(bench.as<uint4>(), count); });
    section("gigabytes a second");
    give("dram_read", dram / 1000);
    give("dram_write", bytes_a_microsecond<Use::write>(bench, bench.bytes) / 1000);
    give("dram_copy", bench.bytes / copying / 1000);
    give("l2_read", l2 / 1000);
    give("l2_write", bytes_a_microsecond<Use::write>(bench, small) / 1000);
    give("l2_read_alone", sizeof(uint4) * full_block * count / alone / 1000);
    give("l2_write_alone", sizeof(uint4) * full_block * count / writing_alone / 1000);

    constexpr size_t uses = 16 * mib;
    section("billions a second");
    give("dram_scattered_reads",
         uses_a_microsecond<Use::read, true, float>(bench, bench.bytes, uses) / 1000);
    give("dram_scattered_writes",
         uses_a_microsecond<Use::write, true, float>(bench, bench.bytes, uses) / 1000);
    give("l2_scattered_reads",
         uses_a_microsecond<Use::read, true, float>(bench, small, uses) / 1000);
    give("l2_scattered_writes",
         uses_a_microsecond<Use::write, true, float>(bench, small, uses) / 1000);
    give("scattered_atomics", uses_a_microsecond<Use::add, true, float>(bench, small, uses) / 1000);
    give("atomics_on_one_float", uses_a_microsecond<Use::add, false, float>(bench, 4, mib) / 1000);
    give("atomics_on_one_integer", uses_a_microsecond<Use::add, false, int>(bench, 4, mib) / 1000);

    section("mebibytes");
    give("l2_size", static_cast<double>(bench.device.l2CacheSize) / mib);
    give("l2_useful", static_cast<double>(useful_l2_bytes(bench, l2, dram)) / mib);
}
