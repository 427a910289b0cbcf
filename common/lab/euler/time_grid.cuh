// The times at which a process is sampled.
#pragma once

#include "../support/portable.cuh"

namespace lab {

// From time 0 to `horizon`, in equal steps.
class TimeGrid {
  public:
    TimeGrid(std::int64_t steps, double horizon = 1) : steps_(steps), horizon_(horizon) {
        detail::require(steps >= 1, "time grid: steps must be at least 1");
        // Far beyond any memory, and it keeps every count of bytes from overflowing.
        detail::require(steps <= std::int64_t{1} << 40, "time grid: steps must be at most 2^40");
        detail::require(std::isfinite(horizon) && horizon > 0,
                        "time grid: horizon must be finite and positive");
    }

    std::int64_t steps() const { return steps_; }
    double horizon() const { return horizon_; }
    double dt() const { return horizon_ / static_cast<double>(steps_); }

  private:
    std::int64_t steps_;
    double horizon_;
};

}  // namespace lab
