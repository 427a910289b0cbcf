// The PTX engine: decides which blocks run when, and whether they are first tried.
#pragma once

#include "ptx/run/grid.h"

namespace warpbook::detail::ptx {

class PtxEngine final : public Engine {
  public:
    explicit PtxEngine(Grid& grid) : grid_(grid) {}

    void run(Launch& launch) override;
    CallStack calls_of(const Thread& thread) const override;
    const Thread* running_thread() const override;

  private:
    Grid& grid_;
};

}  // namespace warpbook::detail::ptx
