// Makes sure, cheaply, that a trial's use of shared memory has no race and reads nothing unwritten.
// It knows only barriers and whole-warp meetings, so it may doubt a block that is right. The real
// checks then decide.
#pragma once

#include <vector>

#include "ptx/run/piece.h"

namespace warpbook::detail::ptx {

class SharedWatch {
  public:
    enum class Verdict : std::uint8_t {
        safe,
        doubtful,
        look_closer,  // it has kept too little to tell, and will keep more if the block starts
                      // again
    };

    void begin(const Kernel& kernel);
    void pass_barrier() { barrier_ = ++time_; }
    void pass_meeting(unsigned warp, bool orders_writes);

    Verdict see(std::size_t variable, unsigned warp, const Reach& reach, const Piece& piece) {
        Watched& watched = variables_[variable];
        // Most reads are of a variable that nothing has written since the last barrier.
        if (is_write(reach.kind) || watched.tags_reads || watched.last_change >= barrier_) {
            return look(watched, kernel_->shared[variable].buffer->bytes.size, warp, reach, piece);
        }
        watched.reads.latest = time_;
        return Verdict::safe;
    }

    bool was_written(std::size_t variable, std::size_t offset) const;

  private:
    // Who has made one kind of access to each cell.
    struct Plane {
        std::vector<Word> tags;  // empty until the block needs them
        Word latest = 0;
    };

    struct Watched {
        Plane writes, reads, atomics;
        Word last_change = 0;
        // These last from block to block.
        unsigned cell_shift = 2;
        bool tags_reads = false;
    };

    Verdict look(Watched& watched, std::size_t bytes, unsigned warp, const Reach& reach,
                 const Piece& piece);

    const Kernel* kernel_ = nullptr;
    std::vector<Watched> variables_;
    Word time_ = 0, barrier_ = 0;
    std::array<Word, warp_size> last_meeting_{}, last_sync_{};  // by warp
};

}  // namespace warpbook::detail::ptx
