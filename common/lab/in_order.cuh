// Work in pieces on several host threads, with the results taken in order.
#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

namespace lab::detail {

// Calls take(k, make(k)) for each k. `make` runs on up to `threads` threads (0 is one a core), and
// `take` on this one. Only the pieces in flight take memory.
template <class Make, class Take>
void in_order(std::size_t pieces, unsigned threads, const Make& make, const Take& take) {
    if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
    const auto policy = threads > 1 && pieces > 1 ? std::launch::async : std::launch::deferred;
    std::deque<std::future<decltype(make(0))>> in_flight;
    for (std::size_t begun = 0, taken = 0; taken < pieces; ++taken) {
        // One more than the threads, so that they stay busy while a piece is taken.
        for (; begun < pieces && in_flight.size() <= threads; ++begun) {
            in_flight.push_back(std::async(policy, std::cref(make), begun));
        }
        take(taken, in_flight.front().get());
        in_flight.pop_front();
    }
}

}  // namespace lab::detail
