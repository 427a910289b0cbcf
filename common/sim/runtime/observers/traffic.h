// Counts the bytes that the host takes from the device's buffers, and puts into them. With that an
// exercise can tell a kernel's results from the host's.
#pragma once

#include <cstdint>
#include <utility>

#include "report/record.h"

namespace warpbook::detail {

class HostTraffic {
  public:
    void add(std::size_t bytes, bool to_device) {
        (to_device ? to_device_ : to_host_) += static_cast<std::int64_t>(bytes);
    }

    // Writes what was moved since the last time.
    void report() {
        if (to_device_ == 0 && to_host_ == 0) return;
        Record("traffic")
            .number("to_device", std::exchange(to_device_, 0))
            .number("to_host", std::exchange(to_host_, 0))
            .write();
    }

  private:
    std::int64_t to_device_ = 0, to_host_ = 0;
};

inline HostTraffic host_traffic;

}  // namespace warpbook::detail
