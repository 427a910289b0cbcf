// A block that runs ahead of the checks, on any core. It changes nothing but its log, and gives up
// at anything that is wrong or unusual. The block is then run again, checked.
//
// A trial does not see the stores of the blocks that are tried beside it. It could tell that only
// by a race, which the replay finds, or by an atomic or volatile read, at which it gives up.
#pragma once

#include "ptx/run/log.h"
#include "ptx/run/shared_watch.h"
#include "ptx/run/turns.h"

namespace warpbook::detail::ptx {

class TrialBlock final : public BlockOfWarps {
  public:
    // Runs the block that `log` has been begun for, and marks the log as complete if it could.
    void try_block(Grid& owner, Log& log);

    CheckedBlock& checked(WarpRun& warp, const Op& op) override;
    void tell(WarpRun& warp, const Op& op, News news) override {
        log_->add_news(warp, op, std::move(news));
    }
    void access_global(WarpRun& warp, const Op& op, const Reach& reach, Buffer& buffer,
                       const Piece& piece, Lanes* data) override;
    void access_shared(WarpRun& warp, const Op& op, const Reach& reach,
                       const SharedVariable& variable, const Piece& piece, Lanes* data) override;
    void arrive(WarpRun& /*warp*/, const Group& /*group*/) override {}
    void meet(WarpRun& warp, const Group& waiter, unsigned present) override;
    void shuffle(WarpRun& warp, const Op& op, const Lanes& sources, unsigned present) override;
    void exit(WarpRun& /*warp*/) override {}
    void pause(WarpRun& /*warp*/, const Op& /*op*/) override { keep_within_bounds(); }

  private:
    void open_barrier() override;
    void keep_within_bounds() const;

    Log* log_ = nullptr;
    SharedWatch watch_;
    std::vector<char> shared_;
};

}  // namespace warpbook::detail::ptx
