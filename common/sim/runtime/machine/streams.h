// Streams and events. Work runs as soon as it is issued; these record what a GPU would have been
// free to overlap, so that relying on an order that nothing promises is found as a race.
#pragma once

#include <deque>
#include <vector>

#include "hook.h"
#include "machine/cuda_types.h"
#include "machine/stamp.h"
#include "report/record.h"

namespace warpbook::detail {

// By stream number: everything issued to that stream up to this time is known to have finished.
using Progress = std::vector<Time>;

void merge(Progress& into, const Progress& from);

// The times from `start` up to the next stretch's were all taken by one block.
struct Stretch {
    Time start;
    std::uint64_t block;
};

// A launch, copy or memset.
struct Operation {
    // The number of the block that took `time`.
    std::uint64_t block_at(Time time) const;

    Time start = 0, end = Stamp::time_limit;
    std::size_t stream = 0;
    const char* name = "";
    CallStack issued_at{};

    // For a launch:
    bool is_kernel = false;
    dim3 grid, block;
    std::vector<Stretch> stretches;  // one a block, unless blocks interleave
};

// What is certain to have finished before one operation, or before the host's next step.
class Precedence {
  public:
    Precedence() = default;
    explicit Precedence(Progress progress);

    // The operation that ran at `time`, unless that one is certain to have finished.
    const Operation* rival_at(Time time) const {
        return time < settled_before_ ? nullptr : find_rival(time);
    }
    Time settled_before() const { return settled_before_; }
    const Progress& progress() const { return progress_; }

  private:
    WARPBOOK_RARE const Operation* find_rival(Time time) const;

    Progress progress_;
    Time settled_before_ = Stamp::time_limit;
};

struct Stream {
    std::size_t number = 0;
    bool exists = true;
    bool waits_for_default = true;
    Progress progress;
    std::deque<Time> unfinished;
};

// Null for a handle that is not a live stream.
Stream* find_stream(cudaStream_t handle);
Stream& create_stream(bool waits_for_default);

// What the next thing issued to `stream` would wait for.
Progress progress_before_next(const Stream& stream);

struct Issued {
    Operation& operation;
    Precedence precedence;
};
// The caller sets `operation.end` once the work is done.
Issued issue(Stream& stream, const char* name);

const Precedence& host_precedence();
void wait_on_host(const Progress& progress);
Progress all_issued_work();

}  // namespace warpbook::detail
