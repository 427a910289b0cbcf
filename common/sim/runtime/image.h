// The running executable: its segments, its symbols, and which of its code is the user's.
// It is linked without PIE, so its addresses fit 32 bits and mean the same to addr2line.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hook.h"
#include "stamp.h"

namespace warpbook::detail {

struct Range {
    bool contains(std::uintptr_t address) const { return address - begin < size; }
    std::uintptr_t end() const { return begin + size; }
    bool overlaps(Range other) const { return begin < other.end() && other.begin < end(); }

    std::uintptr_t begin = 0;
    std::size_t size = 0;
};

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

// Addresses of the calls in progress that lie in the executable, innermost first, ended by zeros.
using CallStack = std::array<std::uint32_t, 20>;
CallStack capture_stack();

struct Image {
    Range code, read_only, writable;
    Site* sites = nullptr;  // by code address / 4; zero until first looked up
};
inline Image image;

void load_image();

// The variable or function at `address`; empty if there is none.
Range symbol_at(std::uintptr_t address);

WARPBOOK_RARE Site find_site(Frame caller);
std::uint32_t address_of(Site site);

constexpr Site library_site = ~Site{0};

// The site of a call. One made inside std::swap or atomicAdd belongs to the code that called those.
inline Site site_of(Frame caller) {
    if (image.code.contains(caller.return_address)) {
        const Site site = image.sites[(caller.return_address - image.code.begin) / 4];
        if (site != 0 && site != library_site) return site;
    }
    return find_site(caller);
}

// Whether the call comes straight from the user's code, and not by way of a library function.
inline bool is_users_own(Frame caller) {
    return address_of(site_of(caller)) + 1 == caller.return_address;
}

}  // namespace warpbook::detail
