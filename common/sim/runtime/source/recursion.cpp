// nvcc sizes the stack for every chain of calls, except for those that come round again. These
// must fit in cudaLimitStackSize. Our frames say nothing of a GPU's, so only calls are counted.
#include <algorithm>
#include <vector>

#include "source/frames.h"
#include "source/scheduler.h"
#include "warpbook/locals.h"

namespace warpbook::detail {
namespace {

// Whether over `limit` of the calls in progress were made from a place that made another too.
bool repeats_more_than(std::size_t limit, Frame caller) {
    constexpr std::size_t most_places = 32;
    std::vector<std::uintptr_t> places;
    for (std::size_t repeats = 0; image.code.contains(caller.return_address);
         caller = *caller.parent) {
        if (std::find(places.begin(), places.end(), caller.return_address) != places.end()) {
            if (++repeats > limit) return true;
        } else if (places.size() < most_places) {
            places.push_back(caller.return_address);
        }
    }
    return false;
}

}  // namespace

void check_recursion(bool may_become_loop) {
    if (running == nullptr) return;
    const Frame caller = WARPBOOK_CALLER;
    const std::uintptr_t frame = bytes_at(caller.parent, 0).begin;
    const std::size_t frame_bytes = bytes_at(caller.parent->parent, 0).begin - frame;
    const std::size_t deepest = limits::deepest_recursion();
    const std::size_t room_for = (running->stack.end() - frame) / frame_bytes;
    if (room_for <= deepest) return;

    // Counting takes as long as the recursion is deep, so a warning is not looked for twice.
    static std::uintptr_t warned_of = 0;
    if (caller.return_address == warned_of || !repeats_more_than(deepest, caller)) return;
    const Site call = site_of(*caller.parent);
    if (!on_deep_recursion(*running->thread, may_become_loop, call)) abandon_launch();
    warned_of = caller.return_address;
}

}  // namespace warpbook::detail
