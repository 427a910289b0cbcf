// One block's shared memory.
//
// A __shared__ variable is one Buffer, at one address, and each resident block has a copy of it
// with a shadow of its own. When a block touches the variable, its contents move to that address,
// and those of the block that was there are parked. Blocks that run one after another move nothing.
#pragma once

#include <map>
#include <vector>

#include "hook.h"
#include "machine/buffer.h"

namespace warpbook::detail {

struct SharedCopy {
    Shadow shadow;
    std::vector<unsigned char> parked;
};

class SharedMemory {
  public:
    // Also puts this block's contents at the variable's address.
    Shadow& use(Buffer& variable, Time block_start) {
        if (variable.holder == nullptr || variable.holder->shadow.born != block_start) {
            move_in(variable, block_start);
        }
        return variable.holder->shadow;
    }

    void move_back(Time block_start) {
        for (Buffer* variable : in_use_) use(*variable, block_start);
    }

    // The block has ended, so its contents need no parking.
    void move_out();

  private:
    WARPBOOK_RARE void move_in(Buffer& variable, Time block_start);

    std::map<const Buffer*, SharedCopy> copies_;  // kept for the next block, to save allocations
    std::vector<Buffer*> in_use_;
};

}  // namespace warpbook::detail
