// One allocation or device variable, and all that is known about its bytes.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "machine/cuda_types.h"
#include "machine/fresh_memory.h"
#include "machine/history.h"
#include "machine/range.h"
#include "machine/transfers.h"
#include "report/record.h"

namespace warpbook::detail {

// What has happened to a buffer's bytes.
struct Shadow {
    Shadow() = default;
    explicit Shadow(std::size_t bytes)
        : written(make_zeroed<unsigned char>(bytes)), history(bytes) {}

    bool fully_written = false;
    ZeroedArray<unsigned char> written;  // not 0 for a written byte; meaningless once fully_written
    mutable History history;             // looking at it may change how it is kept
    Time born = 0;  // older stamps were left by a block that had these cells before
};

struct SharedCopy;

inline std::size_t buffers_made = 0;

struct Buffer {
    enum class Origin : std::uint8_t { runtime_api, variable, dynamic_shared, device_heap };

    bool host_may_touch() const { return space == Space::managed || space == Space::pinned; }

    bool holds(std::uintptr_t address, std::size_t size) const {
        return !freed && bytes.contains(address) && size <= bytes.end() - address;
    }

    void mark_written(std::size_t offset, std::size_t size) {
        if (size == bytes.size) shadow.fully_written = true;
        if (!shadow.fully_written) std::memset(&shadow.written[offset], 1, size);
    }

    // The C library's writes to managed memory are not seen, but they do destroy the fresh bytes.
    bool never_written(const Shadow& seen, std::size_t offset, std::size_t size) const {
        return !seen.fully_written && seen.written[offset] == 0 &&
               std::memchr(&seen.written[offset], 1, size) == nullptr &&
               looks_fresh(bytes.begin + offset, size);
    }

    Range bytes;
    Space space = Space::global;
    Origin origin = Origin::runtime_api;
    bool freed = false;
    Shadow shadow;  // kernels use their own block's for shared memory: see Block::shadow_of
    SharedCopy* holder = nullptr;  // of shared memory: the copy whose contents are in `bytes`
    Time last_kernel_use = 0;
    Transfers transfers;

    Range region;  // the bytes and the gaps on both sides
    const char* name = "";
    std::size_t alignment = 256;  // as much as CUDA promises
    std::size_t number = ++buffers_made;
    Layout layout{};
    const void* initial = nullptr;          // a variable's first value
    bool is_stream_ordered = false;         // from cudaMallocAsync
    bool address_given_out = false;         // by cudaGetSymbolAddress
    std::uint64_t last_writer_threads = 0;  // the size of the last launch that wrote here
    CallStack allocated_at{}, freed_at{};
};

}  // namespace warpbook::detail
