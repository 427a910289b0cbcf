#include "ptx/run/witness.h"

namespace warpbook::detail::ptx {

// A deeper call is further behind, and then an earlier op.
Place Witness::place() const {
    return {op_->site, Wide{~frame_->depth} << 32 | (op_ - frame_->routine->ops.data())};
}

// By the site and not the op, since the optimiser may have copied a statement.
std::uint64_t Witness::call_path() const {
    return reinterpret_cast<std::uintptr_t>(frame_) * site_limit + op_->site;
}

CallStack Witness::calls() const {
    CallStack stack{};
    const Op* op = op_;
    std::size_t depth = 0;
    for (const Frame* frame = frame_; frame != nullptr && depth < stack.size();
         frame = frame->caller) {
        if (op->site != 0) stack[depth++] = address_of(op->site);
        op = frame->call;
    }
    return stack;
}

unsigned Witness::pass_together(const Reach& reach, Buffer& buffer, const Piece& piece,
                                bool may_race) {
    WarpAccess together{&buffer,    piece.start, nullptr,   warp_,   piece.lanes,
                        reach.size, reach.kind,  op_->site, may_race};
    if (piece.is_row() && piece.lanes == all_lanes) return on_warp_access(block, together);

    Lanes beyond{};
    if (piece.is_row()) {
        const unsigned first = first_of(piece.lanes);
        together.start = piece.offset_of(first);
        beyond = lanes_of([&](unsigned lane) { return (lane - first) * piece.step; });
    }
    together.beyond = piece.beyond != nullptr ? piece.beyond->data() : beyond.data();
    if (!piece.is_one_place() || is_write(reach.kind)) return on_warp_access(block, together);

    // A cell remembers only two of its readers, and a write is ordered before all if before two.
    together.lanes = 1U << first_of(piece.lanes) | 1U << last_of(piece.lanes);
    return on_warp_access(block, together) == together.lanes ? piece.lanes : 0;
}

bool Witness::access(const Reach& reach, Buffer& buffer, const Piece& piece, Lanes* data,
                     bool may_race) {
    const bool may_pass = reach.is_plain() && buffer.space != Space::shared;
    const unsigned passed = may_pass ? pass_together(reach, buffer, piece, may_race) : 0;
    if (passed != 0 && data != nullptr) {
        carry_out(reach, reinterpret_cast<char*>(buffer.bytes.begin), piece.only(passed), data);
    }
    bool has_signalled = false;
    for_each_lane(piece.lanes & ~passed, [&](unsigned lane) {
        const std::uintptr_t address = buffer.bytes.begin + piece.offset_of(lane);
        has_signalled |= access_by_lane(reach, address, lane, data);
    });
    return has_signalled;
}

bool Witness::access_by_lane(const Reach& reach, std::uintptr_t address, unsigned lane,
                             Lanes* data) {
    Thread& accessor = thread(lane);
    const MemoryAccess access = describe(reach, address);
    const bool is_update = reach.update != nullptr;
    const bool reads_old_value = !reach.replaces || reach.kind == Access::compare_and_swap;
    require(is_update ? on_atomic(accessor, access, reads_old_value, reach.scope)
            : reach.kind == Access::flag_store ? on_flag_store(accessor, access)
            : reach.is_plain()                 ? on_access(accessor, access)
                                               : on_volatile_access(accessor, access));
    if (data == nullptr) return false;
    const AtomicResult result = carry_out(reach, reinterpret_cast<char*>(address), lane, data);
    if (is_update) on_atomic_done(accessor, access, result);
    return is_update ? result.changed() : is_write(reach.kind) && !reach.is_plain();
}

}  // namespace warpbook::detail::ptx
