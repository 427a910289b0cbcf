#include "observers/parallelism.h"

#include <utility>

#include "report/record.h"

namespace warpbook::detail {
namespace {

struct LaunchWork {
    std::int64_t work = 0, longest_chain = 0, busiest_thread = 0, busiest_block = 0;
    std::int64_t updates = 0, most_updates = 0;  // atomics in all, and on one address
    // Of each block's own longest chain and busiest thread, the sums over all blocks.
    std::int64_t block_chains = 0, busiest_threads = 0;
};

LaunchWork launch_work;
auto& global_words = *new AtomicWords;

void raise_to(std::int64_t& value, std::int64_t least) { value = std::max(value, least); }

}  // namespace

void BlockWork::Effort::settle() {
    if (std::exchange(is_of_use, false)) {
        work += recent;
        chain += recent;
    }
    recent = 0;
}

void BlockWork::begin(const Block& block) {
    efforts_.assign(block.size, {});
    shared_words_.clear();
}

void BlockWork::add_access(const Thread& thread, Space space, const MemoryAccess& access) {
    Effort& effort = efforts_[thread.rank];
    effort.recent += static_cast<std::int64_t>((access.bytes.size - 1) / access.width + 1);
    effort.is_of_use = true;
    if (is_atomic(access.kind) || access.kind == Access::volatile_read) {
        follow_atomic(thread, space, access);
    }
}

// A lock or a flag makes a thread wait for the work of the one that released it.
void BlockWork::follow_atomic(const Thread& thread, Space space, const MemoryAccess& access) {
    AtomicWords& words = space == Space::shared ? shared_words_ : global_words;
    if (!is_atomic(access.kind) && words.count(access.bytes.begin) == 0) return;
    AtomicWord& word = words[access.bytes.begin];
    Effort& effort = efforts_[thread.rank];
    raise_to(effort.chain, word.released - effort.recent);
    if (!is_atomic(access.kind)) return;
    ++launch_work.updates;
    raise_to(launch_work.most_updates, ++word.updates);
    if (has_fenced(thread)) word.released = effort.chain + effort.recent;
}

void BlockWork::meet_at_barrier() {
    std::int64_t longest = 0;
    for (Effort& effort : efforts_) {
        effort.settle();
        raise_to(longest, effort.chain);
    }
    for (Effort& effort : efforts_) effort.chain = longest;
}

void BlockWork::meet_in_warp(unsigned warp, unsigned lanes, bool exchanges_values) {
    Effort* efforts = &efforts_[std::size_t{warp} * limits::warp_size];
    std::int64_t longest = 0;
    for_each_lane(lanes, [&](unsigned lane) {
        efforts[lane].is_of_use |= exchanges_values;
        efforts[lane].settle();
        raise_to(longest, efforts[lane].chain);
    });
    for_each_lane(lanes, [&](unsigned lane) { efforts[lane].chain = longest; });
}

void BlockWork::end() {
    meet_at_barrier();
    std::int64_t work = 0, busiest = 0;
    for (const Effort& effort : efforts_) {
        work += effort.work;
        raise_to(busiest, effort.work);
    }
    launch_work.work += work;
    launch_work.block_chains += efforts_.front().chain;
    launch_work.busiest_threads += busiest;
    raise_to(launch_work.longest_chain, efforts_.front().chain);
    raise_to(launch_work.busiest_thread, busiest);
    raise_to(launch_work.busiest_block, work);
}

void report_parallelism() {
    LaunchWork total = std::exchange(launch_work, {});
    raise_to(total.longest_chain, total.most_updates);  // they too go one after another
    if (!global_words.empty()) global_words = AtomicWords();
    Record("parallelism")
        .list("work",
              {total.work, total.longest_chain, total.busiest_thread, total.busiest_block,
               total.most_updates, total.updates, total.block_chains, total.busiest_threads})
        .write();
}

}  // namespace warpbook::detail
