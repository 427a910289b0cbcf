#include "machine/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <map>

#include "machine/image.h"

namespace warpbook::detail {
namespace {

auto& registered = *new std::map<std::uintptr_t, Range>;  // by end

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
    const auto next = registered.upper_bound(range.begin);
    if (next != registered.end() && next->second.overlaps(range)) return false;
    registered.emplace(range.end(), range);
    return true;
}

bool unregister_host_range(std::uintptr_t begin) {
    const auto found = registered.upper_bound(begin);
    if (found == registered.end() || found->second.begin != begin) return false;
    registered.erase(found);
    return true;
}

void unregister_host_ranges() { registered.clear(); }

bool is_registered(Range bytes) {
    const auto found = registered.upper_bound(bytes.begin);
    return found != registered.end() && found->second.contains(bytes.begin) &&
           bytes.end() <= found->first;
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
