// Asynchronous copies, and the barriers in shared memory that tell of their end.
#include "ptx/decode/definitions.h"
#include "ptx/instructions/ordering.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

// ---- mbarrier. Its state lies in its own 8 bytes and changes by atomics, so that the usual checks
// find one that is used before it is set up.

struct BarrierState {
    static BarrierState of(Reach::Bits bits) {
        return std::bit_cast<BarrierState>(static_cast<Wide>(bits));
    }

    std::int64_t expected : 21, pending : 21, bytes : 21;
    std::uint64_t phase : 1;
};

// The operand's low word counts the arrivals, and its high one the bytes that are now awaited too.
template <bool Drops>
Reach::Bits advance_barrier(Reach::Bits old, Reach::Bits operand, Reach::Bits /*second*/) {
    BarrierState state = BarrierState::of(old);
    state.pending -= static_cast<std::int32_t>(operand);
    state.bytes += static_cast<std::int32_t>(operand >> 32);
    if (Drops) state.expected -= static_cast<std::int32_t>(operand);
    if (state.pending == 0 && state.bytes == 0) {
        state = {state.expected, state.expected, 0, state.phase ^ 1U};
    }
    return std::bit_cast<Wide>(state);
}

// Gives the state before.
Slot advance(Decoder& d, Ordering ordering, AddressOperand barrier, Slot arrivals, Slot bytes,
             bool drops = false) {
    const Slot data =
        d.value([](Word low, Word high) { return Wide{high} << 32 | low; }, arrivals, bytes);
    const Reach reach{.kind = Access::atomic,
                      .size = 8,
                      .update = drops ? advance_barrier<true> : advance_barrier<false>};
    emit_access(d, ordering, reach, barrier, data);
    return data;
}

void complete_bytes(Decoder& d, AddressOperand barrier, Slot bytes) {
    advance(d, {.releases = true}, barrier, constant(0),
            d.value([](Word a) { return 0 - a; }, bytes));
}

void test_barrier(Decoder& d, Ordering ordering, StateSpace space) {
    const Slot state = d.scratch(2);
    const Slot phase =
        d.take("parity") ? d.source(2)
                         : d.value([](Wide token) -> Word { return BarrierState::of(token).phase; },
                                   d.source(2, b64));
    ordering.acquires |= !ordering.is_atomic;
    emit_access(d, ordering, {Access::volatile_read, 8}, d.address(1, space), state);
    d.into(
        d.target(pred),
        [](Wide now, Word awaited) { return BarrierState::of(now).phase != awaited % 2; }, state,
        phase);
}

void memory_barrier(Decoder& d) {
    Ordering ordering = take_ordering(d);
    const StateSpace space = d.take_space();
    d.take_type();
    if (d.take_one_of({"test_wait", "try_wait"})) return test_barrier(d, ordering, space);
    if (const auto arrival = d.take_one_of({"arrive", "arrive_drop"})) {
        const bool expects_bytes = d.take("expect_tx");
        const Slot count = d.operand_count() > 2 ? d.source(2) : constant(1);
        d.take("noComplete");
        ordering.releases |= !ordering.is_atomic;
        const Slot before =
            advance(d, ordering, d.address(1, space), expects_bytes ? constant(1) : count,
                    expects_bytes ? count : constant(0), arrival == 1);
        return d.copy(d.target(b64), before, 2);
    }
    if (d.take("pending_count")) {
        return d.into(
            d.target(), [](Wide token) -> Word { return BarrierState::of(token).pending; },
            d.source(1, b64));
    }
    const AddressOperand barrier = d.address(0, space);
    if (d.take("init")) {
        const auto fresh = [](std::int32_t count) {
            return std::bit_cast<Wide>(BarrierState{count, count, 0, 0});
        };
        d.access({Access::write, 8}, barrier, d.value(fresh, d.source(1)));
    } else if (d.take("expect_tx")) {
        advance(d, ordering, barrier, constant(0), d.source(1));
    } else if (d.take("complete_tx")) {
        complete_bytes(d, barrier, d.source(1));
    } else if (!d.take("inval")) {
        d.refuse();
    }
}

// ---- cp.async. The bytes are written when the copy begins and again when its thread waits for it,
// so that the checks see both ends of the time in which they may arrive.

void mark_in_flight(WarpRun& warp, const PendingCopy& copy, unsigned lanes, bool is_in_flight) {
    BlockRun& block = *warp.block;
    constexpr std::size_t all_words = SharedVariable::gap_before / sizeof(Word);
    block.is_in_flight.resize(2 * all_words);
    for_each_lane(lanes, [&](unsigned lane) {
        const std::size_t first =
            (copy.address[lane] - SharedVariable::gap_before) / sizeof(Word) % all_words;
        std::fill_n(&block.is_in_flight[first], copy.size / sizeof(Word), is_in_flight);
    });
    const std::size_t words = std::popcount(lanes) * (copy.size / sizeof(Word));
    block.words_in_flight += is_in_flight ? words : 0 - words;
}

void write_copy(WarpRun& warp, PendingCopy& copy, unsigned lanes) {
    access(warp, *copy.op, plain_reach(Access::write, copy.size),
           {&copy.address, &shared_window, 0, true}, lanes, copy.data.data());
}

// Those that have had at least this many commits since they began.
void finish_copies(WarpRun& warp, Word commits) {
    for (PendingCopy& copy : warp.copies) {
        const unsigned due = warp.lanes & copy.lanes & lanes_where([&](unsigned lane) {
                                 return copy.commits_since[lane] >= commits;
                             });
        if (due == 0) continue;
        mark_in_flight(warp, copy, due, false);
        write_copy(warp, copy, due);
        copy.lanes &= ~due;
    }
    std::erase_if(warp.copies, [](const PendingCopy& copy) { return copy.lanes == 0; });
}

// A lane copies as many bytes as `filled` says, and zeros after them.
void begin_copy(WarpRun& warp, const Op& op, const Addresses& to, const Addresses& from,
                unsigned size, const Lanes& filled) {
    PendingCopy copy{&op,  warp.lanes,
                     size, lanes_of([&](unsigned lane) { return static_cast<Word>(to.of(lane)); }),
                     {},   {}};
    const unsigned whole =
        warp.lanes & lanes_where([&](unsigned lane) { return filled[lane] >= size; });
    access(warp, op, plain_reach(Access::read, size), from, whole, copy.data.data());
    for_each_lane(warp.lanes & ~whole, [&](unsigned lane) {
        for (unsigned byte = 0; byte < filled[lane]; ++byte) {
            copy.data[byte / 4][lane] |= read_for_lane(warp, op, lane, from.of(lane) + byte, 1)
                                         << byte % 4 * 8;
        }
    });
    write_copy(warp, copy, copy.lanes);
    mark_in_flight(warp, copy, copy.lanes, true);
    warp.copies.push_back(copy);
}

void copy_few_bytes(Decoder& d) {
    const AddressOperand to = d.address(0, StateSpace::shared),
                         from = d.address(1, StateSpace::global);
    const bool has_policy = d.take("L2::cache_hint");
    take_ordering(d);
    const auto size = static_cast<unsigned>(d.operand(2).number);
    if (d.take_space() != StateSpace::global || d.take_space() != StateSpace::shared ||
        (size != 4 && size != 8 && size != 16)) {
        d.refuse();
    }
    Slot filled = constant(size);
    if (d.operand_count() - has_policy > 3) {
        const Declaration* declared = d.declaration_of(d.operand(3).name);
        const bool is_switch = declared != nullptr && declared->type == pred;
        filled = is_switch
                     ? d.value([=](Word skips) { return skips != 0 ? 0 : size; }, d.source(3, pred))
                     : d.source(3);
    }
    d.emit([=](WarpRun& warp, const Op& op) {
        begin_copy(warp, op, to.in(warp), from.in(warp), size, *warp.at(filled));
    });
}

// The issuing thread does all of it at once, and then tells the barrier.
void copy_in_bulk(Decoder& d) {
    if (d.take_one_of({"commit_group", "wait_group"})) return static_cast<void>(d.take("read"));
    const bool has_barrier = d.take("mbarrier::complete_tx::bytes");
    const bool from_global =
        d.statement.opcode.find(".global") != std::string_view::npos && has_barrier;
    const AddressOperand to = d.address(0, has_barrier ? StateSpace::shared : StateSpace::global);
    const AddressOperand from = d.address(1, from_global ? StateSpace::global : StateSpace::shared);
    take_ordering(d);
    d.take_space();
    d.take_space();
    d.take("bulk_group");
    const Slot bytes = d.source(2);
    d.emit([=](WarpRun& warp, const Op& op) {
        for_each_lane(warp.lanes, [&](unsigned lane) {
            copy_for_lane(warp, op, lane, to.in(warp).of(lane), from.in(warp).of(lane),
                          (*warp.at(bytes))[lane]);
        });
    });
    if (has_barrier) complete_bytes(d, d.address(3, StateSpace::shared), bytes);
}

void emit_wait(Decoder& d, Word commits) {
    d.emit([=](WarpRun& warp, const Op&) { finish_copies(warp, commits); });
}

void copy(Decoder& d) {
    if (!d.take("async")) d.refuse();
    if (d.take("bulk")) return copy_in_bulk(d);
    if (d.take("wait_all")) return emit_wait(d, 0);
    if (d.take("wait_group")) return emit_wait(d, d.operand(0).number + 1);
    if (d.take("commit_group")) {
        return d.emit_quiet([](WarpRun& warp, const Op&) {
            for (PendingCopy& pending : warp.copies) {
                for_each_lane(warp.lanes, [&](unsigned lane) { ++pending.commits_since[lane]; });
            }
        });
    }
    if (!d.take("mbarrier")) return copy_few_bytes(d);
    d.take("arrive");
    d.take_type();
    emit_wait(d, 0);
    const AddressOperand barrier = d.address(0, d.take_space());
    if (d.take("noinc")) advance(d, {.releases = true}, barrier, constant(1), constant(0));
}

const Instructions<For::any_type> copying_instructions({{"cp", copy},
                                                        {"mbarrier", memory_barrier}});

}  // namespace
}  // namespace warpbook::detail::ptx
