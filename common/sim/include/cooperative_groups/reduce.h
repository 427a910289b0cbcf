// cooperative_groups::reduce and its operators.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define WARPBOOK_OPERATOR(name, result)                 \
    template <class T>                                  \
    struct name {                                       \
        T operator()(T a, T b) const { return result; } \
    };

WARPBOOK_OPERATOR(plus, (a + b))
WARPBOOK_OPERATOR(less, (b < a ? b : a))
WARPBOOK_OPERATOR(greater, (a < b ? b : a))
WARPBOOK_OPERATOR(bit_and, (a & b))
WARPBOOK_OPERATOR(bit_or, (a | b))
WARPBOOK_OPERATOR(bit_xor, (a ^ b))

template <class T, class Combine>
T reduce(const coalesced_group& group, T value, Combine combine) {
    for (unsigned step = warpSize / 2; step > 0; step /= 2) {
        const T other = group.shfl_down(value, step);
        if (group.thread_rank() + step < group.size()) value = combine(value, other);
    }
    return group.shfl(value, 0);
}

}  // namespace cooperative_groups
