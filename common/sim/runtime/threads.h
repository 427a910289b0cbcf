// The state of the running launch, and of the one block of it that runs at a time.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "cuda_types.h"
#include "device_limits.h"
#include "image.h"
#include "streams.h"

namespace warpbook::detail {

class Fiber;

// How far a fence reaches.
enum Scope : std::uint8_t { block_scope, device_scope };
using TimeByScope = std::array<Time, 2>;

// A barrier or warp function that a thread is waiting in.
struct Wait {
    Site site = 0;
    std::uint64_t call_path = 0;  // tells apart two calls of one helper function
    WarpOp op = WarpOp::sync;
    unsigned mask = 0, source_lane = 0;
    std::uint64_t value = 0, result = 0;
};

struct Thread {
    enum class State : std::uint8_t { ready, at_barrier, in_warp_call, returned, ran_to_end };

    bool has_exited() const { return state >= State::returned; }
    unsigned warp() const { return rank / limits::warp_size; }
    unsigned lane() const { return rank % limits::warp_size; }

    unsigned rank = 0;  // x fastest, then y, then z
    State state = State::ready;
    Fiber* fiber = nullptr;
    Range stack;
    uint3 index;
    Wait wait;
    std::size_t tile_element_bytes = 0;  // in a WMMA call, whose accesses span several elements

    // For ordering.h. A time from before the block's start means "never".
    Time acquired = 0;
    Time last_warp_meeting = 0;
    TimeByScope fenced{}, warp_fenced{}, block_fenced{};
    std::uintptr_t last_atomic_address = 0;
};

// Bit masks of a warp's lanes.
struct Warp {
    unsigned waiting = 0;
    unsigned gone = 0;  // exited, or beyond the end of the block
};

constexpr unsigned max_warps = limits::block_threads / limits::warp_size;

struct Block {
    Thread& thread(unsigned warp, unsigned lane) {
        return threads[warp * limits::warp_size + lane];
    }
    unsigned warp_count() const { return (size + limits::warp_size - 1) / limits::warp_size; }
    Thread* begin() { return threads.data(); }
    Thread* end() { return threads.data() + size; }

    unsigned size = 0;
    Time start = 0, last_barrier = 0;
    TimeByScope last_fence{}, fenced{};
    std::array<Warp, max_warps> warps;
    std::array<Thread, limits::block_threads> threads;
};

struct Launch {
    Operation& operation;
    Precedence precedence;
    KernelCall call;
    std::uint64_t thread_count;
    std::vector<Range> host_constants;  // read-only host data that was passed as an argument
    cudaError_t failure = cudaSuccess;
};

inline Block block;
inline Launch* launch_in_progress = nullptr;
inline std::int64_t launches_begun = 0;

// The thread whose kernel code is executing; null in host code.
inline thread_local Thread* running __attribute__((tls_model("initial-exec"))) = nullptr;

template <class Visit>
void for_each_lane(unsigned lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

// The coordinates of the `number`th block of a grid, or thread of a block.
inline uint3 coordinates(std::uint64_t number, dim3 shape) {
    return {static_cast<unsigned>(number % shape.x),
            static_cast<unsigned>(number / shape.x % shape.y),
            static_cast<unsigned>(number / shape.x / shape.y)};
}

// Which of a launch's blocks, counted in running order, was running at `time`.
inline std::size_t turn_at(const Operation& launch, Time time) {
    const auto& starts = launch.block_starts;
    return std::upper_bound(starts.begin(), starts.end(), time) - starts.begin() - 1;
}

}  // namespace warpbook::detail
