// A time within a block's life.
#pragma once

namespace warpbook::detail::ptx {

// A load that misses L1 counts as finding its data in L2. Only the whole launch tells how often it
// has to go on to DRAM, so the trips that a result has waited for are counted beside its cycles.
struct Moment {
    friend Moment operator+(Moment moment, double more) {
        return {moment.cycles + more, moment.trips};
    }
    friend bool operator<(Moment a, Moment b) { return a.cycles < b.cycles; }

    double cycles = 0;
    float trips = 0;
};

}  // namespace warpbook::detail::ptx
