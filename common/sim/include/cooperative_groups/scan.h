// Prefix sums over a tile or a coalesced group.
#pragma once

#include "reduce.h"

namespace cooperative_groups {

template <class T, class Combine = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T before = group.shfl_up(value, step);
        if (group.thread_rank() >= step) value = combine(before, value);
    }
    return value;
}

template <class T, class Combine = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : before;
}

}  // namespace cooperative_groups
