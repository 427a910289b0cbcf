#include "source/meetings.h"

#include "source/locals.h"

namespace warpbook::detail {
namespace {

Strand& strand_at(unsigned warp, unsigned lane) {
    return crew->strands[warp * limits::warp_size + lane];
}

template <class Test>
unsigned lanes_where(unsigned warp, unsigned among, const Test& test) {
    unsigned chosen = 0;
    for_each_lane(among, [&](unsigned lane) {
        if (test(strand_at(warp, lane))) chosen |= 1U << lane;
    });
    return chosen;
}

std::uint64_t shuffled_value(const Strand& strand, unsigned lanes) {
    const unsigned source = strand.source_lane;
    on_shuffle(*strand.thread, source, lanes);
    if ((lanes >> source & 1) == 0) return fresh_byte * 0x0101010101010101ULL;
    const Strand& sender = strand_at(strand.thread->warp(), source);
    if (strand.locals != nullptr && sender.locals != nullptr) {
        strand.locals->carried = sender.locals->sent;
    }
    return sender.value;
}

void multiply_if_asked(unsigned warp) {
    const Strand& first = strand_at(warp, 0);
    if (first.product == nullptr) return;
    std::array<const Product*, limits::warp_size> products{};
    for_each_lane(~0U, [&](unsigned lane) { products[lane] = strand_at(warp, lane).product; });
    multiply(products);
    on_matrix_product(*first.thread, instructions_for(first.product->a.number));
}

void complete_meeting(Thread& waiter, unsigned lanes) {
    const unsigned warp = waiter.warp();
    const WarpOp op = waiter.wait.op;
    const bool went_well = on_warp_meeting(waiter, lanes);
    if (went_well && op == WarpOp::matrix) multiply_if_asked(warp);
    const unsigned ballot =
        lanes_where(warp, lanes, [](const Strand& peer) { return peer.value != 0; });
    // Waking the lanes in a scrambled order keeps code from relying on lockstep.
    const unsigned scramble = next_random() % limits::warp_size;
    for (unsigned turn = 0; turn < limits::warp_size; ++turn) {
        if ((lanes >> (turn ^ scramble) & 1) == 0) continue;
        Strand& strand = strand_at(warp, turn ^ scramble);
        const auto matches = [&](const Strand& peer) { return peer.value == strand.value; };
        strand.result = op == WarpOp::shuffle  ? shuffled_value(strand, lanes)
                        : op == WarpOp::ballot ? ballot
                        : op == WarpOp::match  ? lanes_where(warp, lanes, matches)
                        : went_well            ? lanes
                                               : 0;
        crew->ready.push(strand);
    }
}

// The lanes that wait in the same kind of call as `thread`, with the same mask.
unsigned partners_of(const Thread& thread) {
    const unsigned warp = thread.warp();
    return lanes_where(warp, crew->block.warps[warp].waiting, [&](const Strand& peer) {
        return peer.thread->wait.op == thread.wait.op && peer.thread->wait.mask == thread.wait.mask;
    });
}

// __activemask gives the lanes that are together. As on a GPU, those furthest behind go first.
bool release_active_lanes(unsigned warp) {
    const auto asks = [](const Strand& peer) {
        return peer.thread->wait.op == WarpOp::active_mask;
    };
    const unsigned asking = lanes_where(warp, crew->block.warps[warp].waiting, asks);
    Thread* earliest = nullptr;
    for_each_lane(asking, [&](unsigned lane) {
        Thread& thread = crew->block.thread(warp, lane);
        if (earliest == nullptr || address_of(thread.wait.site) < address_of(earliest->wait.site)) {
            earliest = &thread;
        }
    });
    if (earliest == nullptr) return false;
    const auto together = [&](const Strand& peer) {
        return peer.thread->wait.call_path == earliest->wait.call_path;
    };
    complete_meeting(*earliest, lanes_where(warp, asking, together));
    return true;
}

bool break_warp_deadlock() {
    for (unsigned warp = 0; warp < crew->block.warp_count(); ++warp) {
        const unsigned waiting = crew->block.warps[warp].waiting;
        if (waiting == 0) continue;
        Thread& waiter = crew->block.thread(warp, __builtin_ctz(waiting));
        complete_meeting(waiter, partners_of(waiter));
        return true;
    }
    return false;
}

void release_barrier() {
    on_barrier(crew->block);
    crew->last_votes = {};
    for (const Thread& thread : crew->block) {
        if (thread.has_exited()) continue;
        ++crew->last_votes.threads;
        crew->last_votes.yes += static_cast<int>(crew->strands[thread.rank].value);
        crew->ready.push(crew->strands[thread.rank]);
    }
    crew->ready.shuffle();
}

}  // namespace

bool try_meeting(Thread& thread) {
    const Warp& warp = crew->block.warps[thread.warp()];
    const unsigned needed = thread.wait.mask & ~warp.gone;
    if (thread.wait.op == WarpOp::active_mask || (needed & ~warp.waiting) != 0) return false;
    if (partners_of(thread) != needed) return false;
    complete_meeting(thread, needed);
    return true;
}

bool release_warps() {
    bool released = false;
    for (unsigned warp = 0; warp < crew->block.warp_count(); ++warp) {
        bool met = false;
        for_each_lane(crew->block.warps[warp].waiting, [&](unsigned lane) {
            Thread& thread = crew->block.thread(warp, lane);
            met |= thread.state == Thread::State::in_warp_call && try_meeting(thread);
        });
        released |= met || release_active_lanes(warp);
    }
    return released;
}

void release_waiting_threads() {
    if (!release_warps() && !break_warp_deadlock()) release_barrier();
}

}  // namespace warpbook::detail
