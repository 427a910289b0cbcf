#include "checks/random_streams.h"

#include <map>

#include "machine/describe.h"

namespace warpbook::detail {
namespace {

// What the calls at one place have done in this launch.
struct Seeding {
    RandomStream first;
    std::uint64_t first_thread;
    bool differs = false;
    Fault* same_so_far = nullptr;
};

auto& seedings = *new std::map<std::uint64_t, Seeding>;

}  // namespace

void note_random_stream(const Thread& thread, const RandomStream& stream) {
    Block& block = *thread.block;
    const std::uint64_t place = place_of(block.launch->engine.calls_of(thread));
    const std::uint64_t number = block.number * limits::block_threads + thread.rank;
    Seeding& seeding = seedings.try_emplace(place, Seeding{stream, number}).first->second;
    if (seeding.differs || number == seeding.first_thread) return;
    // Threads may share a stream on purpose, as long as not all of them do.
    seeding.differs = stream != seeding.first;
    if (seeding.same_so_far != nullptr) {
        if (seeding.differs) ++seeding.same_so_far->withdrawn;
    } else if (!seeding.differs) {
        seeding.same_so_far = &report_in(block, "same-random-stream", place, [&](Record& record) {
            describe_at(record.list("stream", reinterpret_cast<const std::int64_t*>(stream.data()),
                                    stream.size()),
                        thread);
        });
    }
}

void forget_random_streams() { seedings.clear(); }

}  // namespace warpbook::detail
