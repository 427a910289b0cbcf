// A block that is run only to see what it costs. Nothing that it does is checked, or lasts.
#pragma once

#include "ptx/run/memory.h"
#include "ptx/run/turns.h"
#include "ptx/timing/memory_costs.h"
#include "ptx/timing/warp_clock.h"

namespace warpbook::detail::ptx {

// The launch uses something of which the model knows nothing. `what()` names it.
struct Uncovered : std::runtime_error {
    Uncovered(const std::string& what, Site site) : std::runtime_error(what), site(site) {}
    Site site;
};

// What the blocks of a sample have in common, and their sums.
struct Sample {
    struct Line {
        std::array<double, unit_count> busy{};
        double delay = 0, dram_bytes = 0;
        double as_l1 = 0, on_atomics = 0;  // parts of the shared unit's cycles
    };

    MemoryCosts memory;
    unsigned blocks = 0;
    std::uint64_t statements = 0;
    double work = 0;  // in statements of one warp, which is what running them takes here
    double operations = 0;
    double squared_work = 0;  // block by block
    double swapping = 0;      // the cycles of `alone` that atomics on one shared float take
    Moment alone, slowest;    // the sum of the blocks' times, and the greatest
    std::vector<Line> by_site;
    std::map<Buffer*, bool> is_written;  // for each buffer that is used
    std::unordered_map<Wide, std::array<char, line_bytes>> changed_lines;
};

class TimedBlock final : public BlockOfWarps {
  public:
    TimedBlock(Grid& owner, Sample& sample, std::uint64_t number_in_grid, unsigned place_in_wave);

    // Each warp goes once round a loop, so that they keep abreast as on a GPU. False once the block
    // has ended.
    bool advance();

    // Comes before each statement.
    void charge(const WarpRun& warp, const Cost& cost);

    void time_access(WarpRun& warp, const Reach& reach, const Addresses& addresses,
                     unsigned lanes) override;
    CheckedBlock& checked(WarpRun& warp, const Op& op) override;
    void tell(WarpRun& /*warp*/, const Op& /*op*/, News /*news*/) override {}
    void access_global(WarpRun& warp, const Op& op, const Reach& reach, Buffer& buffer,
                       const Piece& piece, Lanes* data) override;
    void access_shared(WarpRun& warp, const Op& op, const Reach& reach,
                       const SharedVariable& variable, const Piece& piece, Lanes* data) override;
    void arrive(WarpRun& /*warp*/, const Group& /*group*/) override {}
    void meet(WarpRun& /*warp*/, const Group& /*waiter*/, unsigned /*present*/) override {}
    void shuffle(WarpRun& /*warp*/, const Op& /*op*/, const Lanes& /*sources*/,
                 unsigned /*present*/) override {}
    void exit(WarpRun& /*warp*/) override {}
    void pause(WarpRun& /*warp*/, const Op& /*op*/) override {}

  private:
    void open_barrier() override;
    void end_phase();
    void add(WarpClock& clock, const Busy& busy);

    Sample& sample_;
    unsigned number_in_sample_, place_in_wave_;
    double work_ = 0;
    std::vector<char> shared_;
    std::vector<WarpClock> clocks_;
    Queues swap_loops_;

    // A phase lies between two barriers.
    Moment phase_start_;
    std::array<double, unit_count> busy_in_phase_{};
};

}  // namespace warpbook::detail::ptx
