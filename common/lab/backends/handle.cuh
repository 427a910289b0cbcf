// A backend is a type that names a kind of device, and a handle is a value of that type:
//
//   struct Mine : lab::Handle<Mine, lab::CudaDevice> { using Handle::Handle; };
#pragma once

#include <vector>

#include "capabilities.cuh"
#include "result.cuh"
#include "settings.cuh"

namespace lab {

struct DeviceInfo {
    std::string name;
    int ordinal;
    std::vector<std::string> precisions;  // the scalars for which the backend has any capability
};

// `Kind` says how to reach a device and its memory, as HostDevice and CudaDevice do.
template <class Backend, class Kind>
struct Handle {
    using Device = Kind;

    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): backends inherit it, as it is
    explicit Handle(int ordinal = Device::default_ordinal(),
                    std::int64_t budget = detail::default_budget())
        : ordinal(ordinal), budget(budget) {}

    // Tries the device, with real work.
    Result<DeviceInfo> probe() const {
        return detail::attempt([&] {
            DeviceInfo info{Device::run(ordinal, Device::test_and_name), ordinal, {}};
            if (detail::has_any_capability<Backend, float>) info.precisions.emplace_back("float");
            if (detail::has_any_capability<Backend, double>) info.precisions.emplace_back("double");
            return info;
        });
    }

    int ordinal;          // which of the machine's devices
    std::int64_t budget;  // the most bytes that one batch may take; more paths make more batches
};

}  // namespace lab
