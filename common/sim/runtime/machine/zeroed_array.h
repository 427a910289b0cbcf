// A fixed array of zero bytes that costs memory only where it is written.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>

#include "machine/device_limits.h"
#include "report/stop.h"

namespace warpbook::detail {

struct ReleaseZeroed {
    static constexpr std::size_t map_from = 256 * limits::kib;

    void operator()(void* memory) const {
        if (bytes < map_from) return std::free(memory);
        munmap(memory, bytes);
    }

    std::size_t bytes = 0;
};

template <class T>
using ZeroedArray = std::unique_ptr<T[], ReleaseZeroed>;

// If it will be filled, fetching large pages, and all at once, is far cheaper than a fault for
// each.
template <class T>
ZeroedArray<T> make_zeroed(std::size_t count, bool will_be_filled = false) {
    const std::size_t bytes = count * sizeof(T);
    void* memory = bytes < ReleaseZeroed::map_from
                       ? std::calloc(count + 1, sizeof(T))
                       : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == nullptr || memory == MAP_FAILED) {
        stop_unsupported("buffers whose shadow cells do not fit in this machine's memory");
    }
    if (will_be_filled && bytes >= ReleaseZeroed::map_from) {
        constexpr int populate_for_writing = 23;  // older headers lack MADV_POPULATE_WRITE
        for (const int advice : {MADV_HUGEPAGE, populate_for_writing})
            madvise(memory, bytes, advice);
    }
    return {static_cast<T*>(memory), ReleaseZeroed{bytes}};
}

}  // namespace warpbook::detail
