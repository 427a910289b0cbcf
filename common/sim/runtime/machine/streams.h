// Streams and events. Work runs as soon as it is issued; these record what a GPU would have been
// free to overlap, so that relying on an order that nothing promises is found as a race.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "hook.h"
#include "machine/cuda_types.h"
#include "machine/stamp.h"
#include "report/record.h"

namespace warpbook::detail {

// By stream number: everything issued to that stream up to this time is known to have finished. The
// default stream's entry holds for the blocking streams too, since it waits for them.
using Progress = std::map<std::size_t, Time>;

// The times from `start` up to the next stretch's were all taken by one block.
struct Stretch {
    Time start;
    std::uint64_t block;
};

// A launch, a copy, a memset, or anything else that takes its turn in a stream.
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
    Progress progress;
    std::optional<Progress> called_unfinished = {};  // the work that a query last said so of
    // Only for a program to read back.
    unsigned flags = cudaStreamDefault;
    int priority = 0;
};

// Null for a handle that is not a live stream.
Stream* find_stream(cudaStream_t handle);
cudaStream_t create_stream(bool is_blocking);

// False for a default stream. The stream's work goes on.
bool destroy_stream(const Stream& stream);
void destroy_streams();

// What the next thing issued to `stream` would wait for.
Progress progress_before_next(const Stream& stream);

// What a host that waits for `stream` waits for.
Progress work_in(const Stream& stream);

// Makes all that is issued to `stream` from now on wait for `progress`.
void wait_in_stream(Stream& stream, const Progress& progress);

struct Issued {
    Operation& operation;
    Precedence precedence;
};
// The caller does the work, and then ends the operation.
Issued issue(Stream& stream, const char* name);
void end_operation(Operation& operation);

const Precedence& host_precedence();
void wait_on_host(const Progress& progress);
bool host_has_waited_for(const Progress& progress);
Progress all_issued_work();

}  // namespace warpbook::detail
