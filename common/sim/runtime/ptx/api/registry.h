// The kernels that the program's own start-up code has registered.
#pragma once

#include "ptx/run/code.h"
#include "ptx/syntax/module.h"
#include "report/stop.h"

namespace warpbook::detail::ptx {

// Host code names a kernel by the address of a stub. Null if that is no kernel's.
Kernel* kernel_named(const void* stub);

// Stops the program if `body` meets PTX that it cannot use.
template <class Body>
decltype(auto) stopping_at_bad_ptx(const Body& body) {
    try {
        return body();
    } catch (const BadPtx& bad) {
        stop_unsupported(bad.what());
    }
}

}  // namespace warpbook::detail::ptx
