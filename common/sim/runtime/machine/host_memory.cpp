#include "machine/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "machine/image.h"

namespace warpbook::detail {
namespace {

auto& registered = *new std::vector<Range>;

// A collision forgets the older block, which can only lose a finding.
std::array<Range, 4096> heap_blocks;

Range& slot_for(std::uintptr_t address) {
    return heap_blocks[(address * 0x9e3779b97f4a7c15 >> 32) % heap_blocks.size()];
}

}  // namespace

bool is_mapped(std::uintptr_t address) {
    const std::uintptr_t page = address - address % getpagesize();
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(page), 1, &resident) == 0;
}

bool register_host_range(Range range) {
    const auto overlaps = [&](Range other) { return other.overlaps(range); };
    if (std::any_of(registered.begin(), registered.end(), overlaps)) return false;
    registered.push_back(range);
    return true;
}

bool unregister_host_range(std::uintptr_t begin) {
    const auto found = std::find_if(registered.begin(), registered.end(),
                                    [&](Range range) { return range.begin == begin; });
    if (found == registered.end()) return false;
    registered.erase(found);
    return true;
}

bool is_registered(Range bytes) {
    return std::any_of(registered.begin(), registered.end(), [&](Range range) {
        return range.contains(bytes.begin) && bytes.end() <= range.end();
    });
}

void note_host_allocation(const void* pointer, std::size_t size) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    slot_for(address) = {address, size};
}

void forget_host_allocation(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    if (slot_for(address).begin == address) slot_for(address) = {};
}

Range host_object_at(std::uintptr_t address) {
    return slot_for(address).begin == address ? slot_for(address) : symbol_at(address);
}

}  // namespace warpbook::detail
