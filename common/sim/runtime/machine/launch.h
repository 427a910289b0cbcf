// A launch in progress, and what the runtime asks of the engine that executes it.
#pragma once

#include <vector>

#include "machine/streams.h"
#include "report/faults.h"

namespace warpbook::detail {

struct Block;
struct Launch;
struct Thread;

// What the engine tells the runtime in return is in events.h.
class Engine {
  public:
    // Executes every block, unless `launch.failure` is set before that.
    virtual void run(Launch& launch) = 0;

    // Where `thread` is, during an event that the engine tells about it.
    virtual CallStack calls_of(const Thread& thread) const = 0;

    // The thread whose code the calling host thread is executing, or null.
    virtual const Thread* running_thread() const = 0;

    // Whether a bad access to `address` shows that the running thread's stack is full.
    virtual bool overflows_stack(std::uintptr_t /*address*/) const { return false; }

  protected:
    ~Engine() = default;
};

inline std::uint64_t volume(dim3 shape) { return std::uint64_t{shape.x} * shape.y * shape.z; }

// The coordinates of the `number`th block of a grid, or thread of a block.
inline uint3 coordinates(std::uint64_t number, dim3 shape) {
    return {static_cast<unsigned>(number % shape.x),
            static_cast<unsigned>(number / shape.x % shape.y),
            static_cast<unsigned>(number / shape.x / shape.y)};
}

struct Launch {
    Launch(Engine& engine, Issued issued)
        : engine(engine),
          operation(issued.operation),
          precedence(std::move(issued.precedence)),
          block_count(volume(operation.grid)),
          thread_count(block_count * volume(operation.block)) {}

    Engine& engine;
    Operation& operation;
    Precedence precedence;
    std::uint64_t block_count, thread_count;

    std::vector<Block*> resident;  // begun, and not yet ended
    std::int64_t blocks_begun = 0;
    bool interleaves = false;  // two blocks have been resident at once

    cudaError_t failure = cudaSuccess;
    Fault* failed_on_purpose = nullptr;  // by assert or __trap
};

// For code that no event reaches, such as a signal handler. Checks and observers are told instead.
inline Launch* launch_in_progress = nullptr;
inline std::int64_t launches_begun = 0;

// Null in host code.
inline const Thread* calling_thread() {
    return launch_in_progress != nullptr ? launch_in_progress->engine.running_thread() : nullptr;
}

}  // namespace warpbook::detail
