// A backend's failure, as an exception and as a value.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace lab {

class DeviceError : public std::runtime_error {
  public:
    enum Kind : std::uint8_t {
        unavailable,  // there is no such device, or no driver for it
        compile,      // the program holds no code that the device can run
        launch,       // the work was refused or failed, as for lack of memory
    };

    DeviceError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    Kind kind() const { return kind_; }
    const char* kind_name() const {
        return kind_ == unavailable ? "unavailable" : kind_ == compile ? "compile" : "launch";
    }

  private:
    Kind kind_;
};

// A value, or the error that came in its place.
template <class T>
class [[nodiscard]] Result {
  public:
    Result(T value) : held_(std::move(value)) {}
    Result(DeviceError error) : held_(std::move(error)) {}

    bool ok() const { return held_.index() == 0; }
    explicit operator bool() const { return ok(); }

    // Throws the error, if that is what it holds.
    const T& value() const& {
        if (!ok()) throw DeviceError(error());
        return std::get<T>(held_);
    }
    T value() && {
        if (!ok()) throw DeviceError(error());
        return std::get<T>(std::move(held_));
    }

    const DeviceError& error() const {
        if (ok()) throw std::logic_error("Result: error() was called, but there is a value");
        return std::get<DeviceError>(held_);
    }

  private:
    std::variant<T, DeviceError> held_;
};

namespace detail {

// Only a device's failure becomes a value. A bad argument is the caller's bug, and is still thrown.
template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const DeviceError& error) {
        return error;
    }
}

}  // namespace detail
}  // namespace lab
