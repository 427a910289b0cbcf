// A run of bytes in memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpbook::detail {

struct Range {
    bool contains(std::uintptr_t address) const { return address - begin < size; }
    std::uintptr_t end() const { return begin + size; }
    bool overlaps(Range other) const { return begin < other.end() && other.begin < end(); }

    std::uintptr_t begin = 0;
    std::size_t size = 0;
};

inline Range bytes_at(const volatile void* pointer, std::size_t size) {
    return {reinterpret_cast<std::uintptr_t>(pointer), size};
}

}  // namespace warpbook::detail
