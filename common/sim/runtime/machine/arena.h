// All of the simulated device's memory: one reserved range, with a wide gap around each buffer.
// An access that misses its buffer lands in the gap, where it harms nothing and names the buffer.
#pragma once

#include "machine/buffer.h"

namespace warpbook::detail {

struct Arena {
    static constexpr std::size_t granule = 128 * limits::kib;

    // The buffer whose region holds `address`, or null.
    Buffer* owner(std::uintptr_t address) const {
        return range.contains(address) ? owners[(address - range.begin) / granule] : nullptr;
    }
    Buffer* owner(const void* pointer) const {
        return owner(reinterpret_cast<std::uintptr_t>(pointer));
    }

    Range range;
    Buffer** owners = nullptr;
    std::size_t bytes_in_use = 0;
};
inline Arena arena;

void reserve_arena();

// Null past the memory limit.
Buffer* allocate(Space space, Buffer::Origin origin, std::size_t size);

// The buffer stays known, to name a later use, until its addresses are needed again.
void release(Buffer& buffer);

// Makes a released buffer as good as new, at the same address.
void renew(Buffer& buffer);

// For cudaDeviceReset. Variables stay.
void release_allocations();

// Device memory is closed between launches. That catches the C library touching it on the host's
// behalf, which no compiler hook would see. This opens all of it, for a launch.
class OpenDeviceMemory {
  public:
    explicit OpenDeviceMemory(std::uint64_t threads);
    OpenDeviceMemory(const OpenDeviceMemory&) = delete;
    OpenDeviceMemory& operator=(const OpenDeviceMemory&) = delete;
    ~OpenDeviceMemory();
};

// Opens some bytes of one buffer. `owner` is null for ordinary host memory.
class OpenBytes {
  public:
    OpenBytes(const Buffer* owner, Range bytes);
    OpenBytes(const OpenBytes&) = delete;
    OpenBytes& operator=(const OpenBytes&) = delete;
    ~OpenBytes();

  private:
    Range opened_;
};

}  // namespace warpbook::detail
