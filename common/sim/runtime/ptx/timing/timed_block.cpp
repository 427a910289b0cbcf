#include "ptx/timing/timed_block.h"

#include "machine/arena.h"

namespace warpbook::detail::ptx {

TimedBlock::TimedBlock(Grid& owner, Sample& sample, std::uint64_t number_in_grid,
                       unsigned place_in_wave)
    : sample_(sample),
      number_in_sample_(sample.blocks++),
      place_in_wave_(place_in_wave),
      shared_(owner.kernel.shared.back().start + owner.request.config.shared_bytes),
      clocks_(owner.warps, WarpClock(owner.kernel.timed_registers)) {
    is_timed = true;
    turn_length = 1;
    begin(owner, number_in_grid);
}

bool TimedBlock::advance() {
    if (take_turns()) return true;
    end_phase();
    const double swapping = swap_loops_.longest(1).cycles;
    const Moment end = std::max(phase_start_, Moment{swapping, phase_start_.trips});
    sample_.swapping += swapping;
    sample_.alone = {sample_.alone.cycles + end.cycles, sample_.alone.trips + end.trips};
    sample_.work += work_;
    sample_.squared_work += work_ * work_;
    sample_.slowest = std::max(sample_.slowest, end);
    return false;
}

void TimedBlock::add(WarpClock& clock, const Busy& busy) {
    const Site site = clock.running->site;
    if (sample_.by_site.size() <= site) sample_.by_site.resize(site + 1);
    Sample::Line& line = sample_.by_site[site];
    for (unsigned unit = 0; unit < unit_count; ++unit) {
        line.busy[unit] += busy[unit];
        busy_in_phase_[unit] += busy[unit];
    }
    line.delay += clock.take_delay();
}

void TimedBlock::charge(const WarpRun& warp, const Cost& cost) {
    constexpr double statements_a_product = 8;  // what simulating one takes, in each lane
    constexpr std::uint64_t most_statements = 300'000'000;  // the loop may never end
    if (!cost.uncovered.empty()) throw Uncovered(cost.uncovered, cost.site);
    if (++sample_.statements > most_statements)
        throw Uncovered("blocks that run for so long", cost.site);
    work_ += cost.busy[tensor_unit] != 0 ? cost.operations * statements_a_product : 1;
    sample_.operations += cost.operations * static_cast<float>(std::popcount(warp.lanes));
    if (WarpClock& clock = clocks_[warp.number]; clock.begin(cost)) add(clock, cost.busy);
}

void TimedBlock::time_access(WarpRun& warp, const Reach& reach, const Addresses& addresses,
                             unsigned lanes) {
    WarpClock& clock = clocks_[warp.number];
    const Cost& cost = *clock.running;
    if (lanes == 0 || cost.role == Role::await_copies) return;
    MemoryRequest request;
    request.lanes = lanes;
    request.size = reach.size;
    for (unsigned lane = 0; lane < warp_size; ++lane) request.addresses[lane] = addresses.of(lane);
    TimedAccess access{cost, reach.kind, request, clock.start, number_in_sample_};

    const Wide first = request.addresses[first_of(lanes)];
    const Buffer* const buffer = arena.owner(first);
    const double intake = sample_.memory.caches.l2_intake();
    const auto window = static_cast<Window>(first >> 32);
    if (window == Window::shared) {
        sample_.memory.in_shared(access, swap_loops_);
    } else if (window == Window::local) {
        // The lanes' words lie in turn, so the same word of each makes a line.
        const Wide own = Wide{place_in_wave_ * grid->warps + warp.number + 1} << 48;
        request.size = std::min(reach.size, 4U);
        for (unsigned word = 0; word < reach.words(); ++word) {
            for (unsigned lane = 0; lane < warp_size; ++lane) {
                request.addresses[lane] =
                    own + (Wide{static_cast<Word>(addresses.of(lane))} / 4 + word) * line_bytes +
                    Wide{4} * lane;
            }
            sample_.memory.in_global(access, nullptr);
        }
    } else if (buffer == nullptr || buffer->space == Space::constant) {
        sample_.memory.in_constant(access);
    } else if (buffer->space == Space::pinned) {
        throw Uncovered("the host's memory, across the bus", cost.site);
    } else {
        sample_.memory.in_global(access, buffer);
    }
    // A warp issues a request only as fast as shared memory or L1 takes it.
    clock.add_access(access.finish, access.busy[issue_unit] * schedulers +
                                        std::max(access.busy[shared_unit] - 1, 0.0f));
    add(clock, access.busy);
    Sample::Line& line = sample_.by_site[cost.site];
    line.dram_bytes += sample_.memory.caches.l2_intake() - intake;
    if (window != Window::shared) {
        line.as_l1 += access.busy[shared_unit];
    } else if (cost.role == Role::atomic) {
        line.on_atomics += access.busy[shared_unit];
    }
}

void TimedBlock::end_phase() {
    Moment end = phase_start_;
    for (WarpClock& clock : clocks_) end = std::max(end, clock.settle());
    // Few warps cannot use all four schedulers' units.
    const double narrowness = std::max(1.0, schedulers / static_cast<double>(grid->warps));
    double most = 0;
    for (unsigned unit = 0; unit < l2_read_unit; ++unit) {
        const double busy = busy_in_phase_[unit] * (unit < shared_unit ? narrowness : 1);
        most = std::max(most, busy);
    }
    // Its warps wait at much the same moments, so waiting and working overlap only in part.
    end.cycles = phase_start_.cycles + std::hypot(end.cycles - phase_start_.cycles, most);
    busy_in_phase_ = {};
    phase_start_ = end;
}

void TimedBlock::open_barrier() {
    static const float latency = the_card()["barrier_latency"];
    end_phase();
    phase_start_ = phase_start_ + latency;
    for (WarpClock& clock : clocks_) clock.wait_until(phase_start_);
}

CheckedBlock& TimedBlock::checked(WarpRun& warp, const Op& op) {
    const Cost& cost = *clocks_[warp.number].running;
    const bool is_access = cost.role >= Role::load && cost.role <= Role::start_copy;
    throw Uncovered(is_access ? "an access that is a fault"
                    : cost.role == Role::branch
                        ? "a call of printf, malloc, assert or the runtime"
                        : "a clock, or a barrier that is not a whole block's",
                    op.site);
}

void TimedBlock::access_global(WarpRun& /*warp*/, const Op& /*op*/, const Reach& reach,
                               Buffer& buffer, const Piece& piece, Lanes* data) {
    bool& is_written = sample_.is_written[&buffer];
    is_written |= is_write(reach.kind);
    if (!is_written) {
        return carry_out(reach, reinterpret_cast<char*>(buffer.bytes.begin), piece, data);
    }
    // The stores go to copies of their lines.
    char *copy = nullptr, *line = nullptr;
    for_each_lane(piece.lanes, [&](unsigned lane) {
        const Wide address = buffer.bytes.begin + piece.offset_of(lane),
                   start = address - address % line_bytes;
        if (std::exchange(line, reinterpret_cast<char*>(start)) != reinterpret_cast<char*>(start)) {
            const auto [kept, is_new] = sample_.changed_lines.try_emplace(start);
            copy = kept->second.data();
            if (is_new) std::memcpy(copy, line, line_bytes);
        }
        carry_out(reach, copy + address % line_bytes, lane, data);
    });
}

void TimedBlock::access_shared(WarpRun& /*warp*/, const Op& /*op*/, const Reach& reach,
                               const SharedVariable& variable, const Piece& piece, Lanes* data) {
    carry_out(reach, &shared_[variable.start], piece, data);
}

}  // namespace warpbook::detail::ptx
