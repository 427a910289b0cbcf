// Finds a hook's place in the user's code from the host's stack frames.
#pragma once

#include <cstdint>

#include "hook.h"
#include "machine/image.h"
#include "machine/sites.h"

namespace warpbook::detail {

// How x86-64 and Arm both chain their stack frames.
struct Frame {
    const Frame* parent;
    std::uintptr_t return_address;
};

// Whoever called the current function: its frame, and the address that it resumes at.
#define WARPBOOK_CALLER                                                                    \
    (::warpbook::detail::Frame{                                                            \
        static_cast<const ::warpbook::detail::Frame*>(__builtin_frame_address(0))->parent, \
        reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))})

inline Site* sites_by_address = nullptr;  // by offset in the code / 4; zero until first looked up

void prepare_sites();
WARPBOOK_RARE Site find_site(Frame caller);

constexpr Site library_site = ~Site{0};

// The site of a call. One made inside std::swap or atomicAdd belongs to the code that called those.
inline Site site_of(Frame caller) {
    if (image.code.contains(caller.return_address)) {
        const Site site = sites_by_address[(caller.return_address - image.code.begin) / 4];
        if (site != 0 && site != library_site) return site;
    }
    return find_site(caller);
}

// Whether the call comes straight from the user's code, and not by way of a library function.
inline bool is_users_own(Frame caller) {
    return address_of(site_of(caller)) + 1 == caller.return_address;
}

// Tells apart two calls of one helper function.
inline std::uint64_t call_path_of(Frame caller) {
    std::uint64_t path = 0;
    for (; image.code.contains(caller.return_address); caller = *caller.parent) {
        path = path * 1000003 + caller.return_address;
    }
    return path;
}

}  // namespace warpbook::detail
