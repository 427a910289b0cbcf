// Work in pieces on several host threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace lab::detail {

// 0 asks for one a core.
inline unsigned thread_count(unsigned wanted) {
    static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    return wanted == 0 ? cores : wanted;
}

// Cuts 0 to `count` into `shares` even ranges, and calls work(share, first, end) on a thread for
// each. It is no template, since std::async is slow to compile.
inline void in_shares(std::int64_t count, std::int64_t shares,
                      const std::function<void(std::int64_t, std::int64_t, std::int64_t)>& work) {
    const auto edge = [=](std::int64_t k) {
        return count / shares * k + std::min(k, count % shares);
    };
    std::vector<std::future<void>> others;
    for (std::int64_t k = 1; k < shares; ++k) {
        others.push_back(std::async(std::launch::async, std::cref(work), k, edge(k), edge(k + 1)));
    }
    work(0, 0, edge(1));
    for (auto& other : others) other.get();  // passes on an exception
}

// Calls take(k, make(k)) for each k. `make` runs on up to `threads` threads, and
// `take` on this one. Only the pieces in flight take memory.
template <class Make, class Take>
void in_order(std::size_t pieces, unsigned threads, const Make& make, const Take& take) {
    threads = thread_count(threads);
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
