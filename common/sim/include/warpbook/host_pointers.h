// A function has one address on the host and another on a GPU. Where host code takes the address
// of `f`, the translator writes HostEntry<f>::call, which a kernel cannot call unnoticed.
#pragma once

#pragma GCC visibility push(default)
namespace warpbook::detail {

void check_host_entry();

template <auto function>
struct HostEntry;

template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct HostEntry<function> {
    static Result call(Parameters... arguments) {
        check_host_entry();
        return function(static_cast<Parameters&&>(arguments)...);
    }
};

}  // namespace warpbook::detail
#pragma GCC visibility pop
