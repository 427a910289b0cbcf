#include "checks/rewrites.h"

#include <unordered_map>

#include "checks/ordering.h"
#include "checks/race_reports.h"

namespace warpbook::detail {
namespace {

struct Rewrite {
    Buffer* buffer;
    Range bytes;
    std::array<unsigned char, History::widest_cell> before;
    Stamp stamp;
    Fault* race;
};

struct Unsettled {
    std::unordered_map<std::uintptr_t, Rewrite> by_address;
    std::array<std::vector<std::uintptr_t>, max_warps> by_warp;
};

auto& unsettled_by_block = *new std::unordered_map<const Block*, Unsettled>;

const void* contents_of(Range bytes) { return reinterpret_cast<const void*>(bytes.begin); }

void settle(Block& block, Unsettled& unsettled, std::uintptr_t address) {
    const auto entry = unsettled.by_address.extract(address);
    if (entry.empty() || entry.mapped().buffer->freed) return;
    const auto& [buffer, bytes, before, stamp, race] = entry.mapped();
    History& history = block.shadow_of(*buffer).history;
    if (std::memcmp(before.data(), contents_of(bytes), bytes.size) == 0) return;
    race->harmless = false;
    Stamp& last_write = history.writes[history.cell_of(address - buffer->bytes.begin)];
    if (last_write.time() <= stamp.time()) last_write = stamp;
}

bool by_one_thread(Stamp a, Stamp b, const Operation& launch) {
    return a.rank() == b.rank() && std::min(a.time(), b.time()) >= launch.start &&
           launch.block_at(a.time()) == launch.block_at(b.time());
}

}  // namespace

bool may_be_rewrite(const Thread& thread, Buffer& buffer, std::size_t cell, MemoryAccess access) {
    Block& block = *thread.block;
    const Operation& launch = block.launch->operation;
    const Shadow& shadow = block.shadow_of(buffer);
    const History& history = shadow.history;
    const Range bytes{buffer.bytes.begin + history.offset_of(cell), history.offset_of(1)};
    Unsettled& unsettled = unsettled_by_block[&block];
    if (!is_write(access.kind)) {
        const auto own = unsettled.by_address.find(bytes.begin);
        return own != unsettled.by_address.end() && own->second.stamp.rank() == thread.rank;
    }

    const Stamp first = history.writes[cell];
    settle(block, unsettled, bytes.begin);
    if (access.kind != Access::write || first.kind() != Access::write ||
        first.time() < launch.start) {
        return false;
    }
    for (const History::Plane* reads : {&history.first_reads, &history.last_reads}) {
        const Stamp read = History::get(*reads, cell);
        if (!read.empty() && !by_one_thread(read, first, launch) &&
            !happens_before(read, thread, shadow, access)) {
            return false;
        }
    }
    if (is_harmful_race(access, first)) return false;

    Rewrite rewrite{&buffer,
                    bytes,
                    {},
                    stamp_of(thread, access),
                    &report_rivals("race", thread, buffer, access, first)};
    rewrite.race->harmless = true;
    std::memcpy(rewrite.before.data(), contents_of(bytes), bytes.size);
    unsettled.by_address[bytes.begin] = rewrite;
    unsettled.by_warp[thread.warp()].push_back(bytes.begin);
    block.has_rewrites = true;
    return true;
}

void settle_rewrites(Block& block) {
    for (unsigned warp = 0; warp < block.warp_count(); ++warp) settle_rewrites(block, warp);
    block.has_rewrites = false;
}

void settle_rewrites(Block& block, unsigned warp) {
    Unsettled& unsettled = unsettled_by_block[&block];
    for (const std::uintptr_t address : unsettled.by_warp[warp]) settle(block, unsettled, address);
    unsettled.by_warp[warp].clear();
}

}  // namespace warpbook::detail
