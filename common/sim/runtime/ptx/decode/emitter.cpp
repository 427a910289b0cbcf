#include "ptx/decode/emitter.h"

#include <memory_resource>

namespace warpbook::detail::ptx {

void* lasting_memory(std::size_t bytes, std::size_t alignment) {
    static auto& memory = *new std::pmr::monotonic_buffer_resource;
    return memory.allocate(bytes, alignment);
}

Slot constant(Wide value) {
    static auto& constants = *new std::map<Wide, std::array<Lanes, 4>>;
    std::array<Lanes, 4>& words = constants[value];
    words[0] = in_every_lane(static_cast<Word>(value));
    words[1] = in_every_lane(static_cast<Word>(value >> 32));
    return Slot::fixed(words.data());
}

void Emitter::copy(Slot to, Slot from, unsigned words) {
    if (to == from) return;
    emit_quiet([=](WarpRun& warp, const Op&) {
        for (unsigned word = 0; word < words; ++word) warp.set(to + word, *warp.at(from + word));
    });
}

Slot Emitter::scratch(unsigned words) {
    scratch_ += words;
    routine_.words = std::max(routine_.words, scratch_);
    return Slot::in_frame(scratch_ - words);
}

}  // namespace warpbook::detail::ptx
