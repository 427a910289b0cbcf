// The defaults of a handle that the environment may change.
#pragma once

#include <charconv>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace lab::detail {

// A whole number, for a size perhaps with a unit. A setting that cannot be read is never ignored.
inline std::int64_t setting(const std::string& name, std::int64_t unset, bool is_size) {
    const char* found = std::getenv(name.c_str());
    if (found == nullptr || *found == '\0') return unset;

    const std::string text = found;
    const char* end = text.data() + text.size();
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    const std::string unit(stop, end);
    const int shift = !is_size        ? 0
                      : unit == "KiB" ? 10
                      : unit == "MiB" ? 20
                      : unit == "GiB" ? 30
                                      : 0;
    const std::int64_t least = is_size ? 1 : 0, most = is_size ? INT64_MAX >> shift : INT_MAX;
    if (error != std::errc() || (shift == 0 && !unit.empty()) || value < least || value > most) {
        throw std::invalid_argument(
            "the environment's " + name + " is '" + text + "', but must be " +
            (is_size ? "a size such as 4096, 64KiB, 512MiB or 2GiB" : "a device's number, from 0"));
    }
    return value << shift;
}

inline int default_gpu_ordinal() {
    return static_cast<int>(setting("LAB_DEVICE_ORDINAL", 0, false));
}
inline std::int64_t default_budget() { return setting("LAB_BATCH_BUDGET", 1 << 30, true); }

}  // namespace lab::detail
