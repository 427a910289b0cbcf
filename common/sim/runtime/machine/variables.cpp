#include "machine/variables.h"

#include <map>

#include "machine/arena.h"
#include "machine/launch.h"
#include "machine/lock.h"

namespace warpbook::detail {
namespace {

auto& initialised_variables = *new std::vector<Buffer*>;
auto& by_stand_in = *new std::map<const void*, Buffer*>;

void initialise_variable(Buffer& variable) {
    const OpenBytes open(&variable, variable.bytes);
    std::memcpy(reinterpret_cast<void*>(variable.bytes.begin), variable.initial,
                variable.bytes.size);
    variable.shadow.fully_written = true;
}

Buffer& allocate_variable(Space space, Buffer::Origin origin, std::size_t bytes) {
    Buffer* buffer = allocate(space, origin, bytes);
    if (buffer == nullptr) stop_unsupported("device variables as large as this");
    return *buffer;
}

// Every `extern __shared__` array is this one buffer, as in CUDA.
Buffer& dynamic_shared() {
    static Buffer& buffer = allocate_variable(Space::shared, Buffer::Origin::dynamic_shared,
                                              limits::shared_bytes_opt_in);
    return buffer;
}

}  // namespace

void* create_variable(Space space, const char* name, std::size_t bytes, Layout layout,
                      const void* initial) {
    const std::lock_guard lock(runtime_mutex);
    Buffer& buffer = allocate_variable(space, Buffer::Origin::variable, bytes);
    buffer.name = name;
    buffer.layout = layout;
    buffer.initial = initial;
    if (initial != nullptr) {
        initialise_variable(buffer);
        initialised_variables.push_back(&buffer);
    }
    return reinterpret_cast<void*>(buffer.bytes.begin);
}

void reset_variables() {
    for (Buffer* variable : initialised_variables) initialise_variable(*variable);
}

// It is as misaligned as `start`, as far as the widest access can tell.
Buffer& place_shared(const char* name, std::size_t bytes, Layout layout, std::size_t alignment,
                     std::size_t start) {
    constexpr std::size_t widest_access = 16;
    const std::size_t shift = start % widest_access;
    Buffer& buffer =
        *arena.owner(create_variable(Space::shared, name, shift + bytes, layout, nullptr));
    buffer.bytes = {buffer.bytes.begin + shift, bytes};
    buffer.alignment = alignment;
    return buffer;
}

// Each is packed behind those that its kernel has declared so far.
void* create_shared(const char* name, std::size_t bytes, Layout layout, std::size_t alignment) {
    static auto& packed_bytes = *new std::map<const char*, std::size_t>;  // by kernel
    const std::lock_guard lock(runtime_mutex);
    std::size_t& packed =
        packed_bytes[launch_in_progress ? launch_in_progress->operation.name : ""];
    const std::size_t start = (packed + alignment - 1) / alignment * alignment;
    packed = start + bytes;
    return reinterpret_cast<void*>(place_shared(name, bytes, layout, alignment, start).bytes.begin);
}

void* dynamic_shared_memory() { return reinterpret_cast<void*>(dynamic_shared().bytes.begin); }

bool is_in_shared_memory(const void* address) {
    const Buffer* buffer = arena.owner(address);
    return buffer != nullptr && buffer->space == Space::shared;
}

void resize_dynamic_shared(std::size_t bytes) { dynamic_shared().bytes.size = bytes; }

void add_stand_in(const void* stand_in, Buffer& variable) { by_stand_in[stand_in] = &variable; }

Buffer* find_variable(const void* symbol) {
    if (const auto found = by_stand_in.find(symbol); found != by_stand_in.end()) {
        return found->second;
    }
    Buffer* buffer = arena.owner(symbol);
    const bool found = buffer != nullptr && buffer->origin == Buffer::Origin::variable &&
                       buffer->bytes.begin == reinterpret_cast<std::uintptr_t>(symbol);
    return found ? buffer : nullptr;
}

bool is_host_view_of_variable(const void* pointer) {
    if (by_stand_in.count(pointer) != 0) return true;
    const Buffer* variable = find_variable(pointer);
    return variable != nullptr && !variable->host_may_touch() && !variable->address_given_out;
}

}  // namespace warpbook::detail
