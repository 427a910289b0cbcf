// The Cpu backend. Plain C++: it needs no CUDA.
#pragma once

#include <new>

#include "../support/host_threads.cuh"
#include "handle.cuh"

namespace lab {

struct HostDevice {
    static constexpr bool is_host = true;

    template <class T>
    using Buffer = std::vector<T>;

    template <class T>
    static Buffer<T> allocate(std::int64_t count) {
        try {
            return Buffer<T>(count);
        } catch (const std::bad_alloc&) {
            throw DeviceError(
                DeviceError::launch,
                "the host has no room for " + std::to_string(count * sizeof(T)) + " bytes");
        }
    }

    static int default_ordinal() { return 0; }
    static std::string test_and_name() { return "the host"; }
    static void wait() {}

    template <class Work>
    static auto run(int ordinal, const Work& work) {
        if (ordinal != 0) {
            throw DeviceError(DeviceError::unavailable, "there is no host with ordinal " +
                                                            std::to_string(ordinal) + ", only 0");
        }
        try {
            return work();
        } catch (const std::bad_alloc&) {
            throw DeviceError(DeviceError::launch, "the host has no room to work in");
        }
    }
};

struct Cpu : Handle<Cpu, HostDevice> {
    using Handle::Handle;

    unsigned threads = 0;  // 0 is one a core
};

template <class T>
struct HostCapability<Cpu, T> : ForFloatAndDouble<T> {};

namespace detail {

// How many threads these pieces of work are worth.
inline std::int64_t threads_for(const Cpu& cpu, std::int64_t pieces, std::int64_t values_in_each) {
    constexpr std::int64_t least_share = 1 << 17;  // fewer take less time than starting a thread
    const std::int64_t worth = std::min(pieces, pieces * values_in_each / least_share);
    return std::clamp<std::int64_t>(worth, 1, thread_count(cpu.threads));
}

}  // namespace detail
}  // namespace lab
