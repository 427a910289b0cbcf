#include "machine/shared_memory.h"

namespace warpbook::detail {

void SharedMemory::move_in(Buffer& variable, Time block_start) {
    auto* const contents = reinterpret_cast<unsigned char*>(variable.bytes.begin);
    const std::size_t size = variable.bytes.size;
    if (variable.holder != nullptr) variable.holder->parked.assign(contents, contents + size);

    SharedCopy& copy = copies_[&variable];
    variable.holder = &copy;
    if (copy.shadow.born == block_start) {
        std::copy(copy.parked.begin(), copy.parked.end(), contents);
        return;
    }
    if (!copy.shadow.written) {
        const bool may_grow = variable.origin == Buffer::Origin::dynamic_shared;
        copy.shadow = Shadow(may_grow ? limits::shared_bytes_opt_in : size);
    }
    copy.shadow.born = block_start;
    std::memset(copy.shadow.written.get(), 0, size);
    std::memset(contents, fresh_byte, size);
    in_use_.push_back(&variable);
}

void SharedMemory::move_out() {
    for (Buffer* variable : in_use_) {
        if (variable->holder == &copies_[variable]) variable->holder = nullptr;
    }
    in_use_.clear();
}

}  // namespace warpbook::detail
