#include "source/access.h"

#include <algorithm>

namespace warpbook::detail {
namespace {

auto& host_constants = *new std::vector<Range>;

// The translator turns a device variable into a static reference, which kernels have to read.
bool is_variable_reference(Range bytes) {
    if (bytes.size != sizeof(void*) || !image.writable.contains(bytes.begin)) return false;
    const std::uintptr_t target = *reinterpret_cast<const std::uintptr_t*>(bytes.begin);
    const Buffer* buffer = arena.owner(target);
    return buffer != nullptr && buffer->bytes.begin == target &&
           buffer->origin != Buffer::Origin::runtime_api;
}

// Literals and constant tables exist on a GPU too, but not ones that the host passed a pointer to.
bool is_device_constant(std::uintptr_t address) {
    return image.read_only.contains(address) &&
           std::none_of(host_constants.begin(), host_constants.end(),
                        [&](Range range) { return range.contains(address); });
}

}  // namespace

void note_host_constants(const void* const* pointer_arguments, std::size_t argument_count) {
    host_constants.clear();
    for (std::size_t i = 0; i < argument_count; ++i) {
        const auto address = reinterpret_cast<std::uintptr_t>(pointer_arguments[i]);
        if (!image.read_only.contains(address)) continue;
        const Range symbol = symbol_at(address);
        host_constants.push_back(symbol.size != 0 ? symbol : Range{address, 1});
    }
}

bool is_part_of_running_on_host(Range bytes, Access kind) {
    return (!is_write(kind) && (is_variable_reference(bytes) || is_device_constant(bytes.begin))) ||
           initialising_static;
}

}  // namespace warpbook::detail
