// A kernel's questions about where a pointer points.
#include "machine/arena.h"

namespace warpbook::detail {
namespace {

bool lies_in(Space space, const void* address) {
    const Buffer* buffer = arena.owner(address);
    return buffer != nullptr && buffer->space == space;
}

}  // namespace
}  // namespace warpbook::detail

using namespace warpbook::detail;

// Managed and pinned memory count as global.
unsigned __isGlobal(const void* address) {
    return !__isLocal(address) && !__isShared(address) && !__isConstant(address);
}
unsigned __isShared(const void* address) { return lies_in(Space::shared, address); }
unsigned __isConstant(const void* address) { return lies_in(Space::constant, address); }
unsigned __isLocal(const void* address) { return arena.owner(address) == nullptr; }
