#include "source/scheduler.h"

#include <deque>
#include <utility>

#include "machine/settings.h"
#include "source/meetings.h"

namespace warpbook::detail {
namespace {

Fiber host_fiber;
auto& idle_fibers = *new std::vector<Fiber*>;
auto& idle_crews = *new std::vector<Crew*>;
const KernelCall* kernel_call = nullptr;
Strand* starting = nullptr;  // scheduled, but not yet inside its kernel
unsigned turns_ended = 0;

void run_threads();

void give_fiber(Strand& strand) {
    if (idle_fibers.empty()) idle_fibers.push_back(new Fiber(run_threads));
    strand.fiber = idle_fibers.back();
    strand.stack = strand.fiber->stack();
    idle_fibers.pop_back();
}

// A thread that never waits hands its own fiber straight on, so simple kernels switch no stacks.
void run_next(Fiber& current) {
    running = nullptr;
    if (crew->live_threads == 0) return current.switch_to(host_fiber);
    if (crew->ready.empty()) release_waiting_threads();

    Strand& next = crew->ready.pop();
    if (next.fiber == nullptr) {
        give_fiber(next);
        starting = &next;
    } else {
        running = &next;
    }
    threadIdx.x = next.index.x;
    threadIdx.y = next.index.y;
    threadIdx.z = next.index.z;
    turn_left = turn_length;
    if (next.fiber != &current) current.switch_to(*next.fiber);
}

void run_threads() {
    while (true) {
        Strand& strand = *starting;
        kernel_call->invoke(kernel_call->call);

        on_thread_exit(*strand.thread, std::exchange(strand.reached_closing_brace, false));
        strand.locals = nullptr;
        --crew->live_threads;
        crew->watch.note_progress();
        idle_fibers.push_back(std::exchange(strand.fiber, nullptr));
        run_next(*idle_fibers.back());
    }
}

void begin_block(Launch& launch, std::uint64_t number) {
    if (idle_crews.empty()) idle_crews.push_back(new Crew);
    crew = idle_crews.back();
    idle_crews.pop_back();
    on_block_begin(crew->block, launch, number);
    const bool same_shape =
        std::exchange(crew->launch_start, launch.operation.start) == launch.operation.start;
    for (Thread& thread : crew->block) {
        Strand& strand = crew->strands[thread.rank];
        if (!same_shape) {
            strand.thread = &thread;
            strand.index = coordinates(thread.rank, launch.operation.block);
        }
        crew->ready.push(strand);
    }
    crew->live_threads = crew->block.size;
    crew->ready.shuffle();
}

// As many as the device holds at once. Blocks that wait for a later one than that hang, as on a
// GPU.
std::size_t most_resident(const Launch& launch) {
    const int threads = static_cast<int>(volume(launch.operation.block));
    return static_cast<std::size_t>(settings.multiprocessors) *
           std::min(limits::multiprocessor_blocks, limits::multiprocessor_threads / threads);
}

}  // namespace

void run_blocks(Launch& launch, const KernelCall& call) {
    kernel_call = &call;
    const BlockOrder order(launch.block_count);
    std::deque<Crew*> stalled;
    bool wants_another = false;
    for (std::uint64_t begun = 0; launch.failure == cudaSuccess;) {
        if (begun < order.count() && (stalled.empty() || wants_another)) {
            begin_block(launch, order[begun++]);
        } else if (!stalled.empty()) {
            crew = stalled.front();
            stalled.pop_front();
            on_block_resume(crew->block);
        } else {
            break;
        }
        blockIdx = coordinates(crew->block.number, launch.operation.grid);
        crew->watch.begin_turn();
        run_next(host_fiber);

        const bool stalls = crew->live_threads != 0 && launch.failure == cudaSuccess;
        if (stalls) {
            stalled.push_back(crew);
        } else {
            on_block_end(crew->block);
            idle_crews.push_back(crew);
        }
        wants_another = stalls && stalled.size() < most_resident(launch);
    }
    for (Crew* abandoned : stalled) on_block_end(abandoned->block);
}

bool begin_thread() {
    if (running != nullptr || starting == nullptr) return false;
    running = std::exchange(starting, nullptr);
    return true;
}

void reach_kernel_end() { running->reached_closing_brace = true; }

void suspend() {
    running->reached_closing_brace = false;  // a destructor may wait after the brace
    run_next(*running->fiber);
}

void end_turn() {
    Strand& strand = *running;
    on_pause(*strand.thread);
    if (!crew->watch.has_polled(strand.idle_polls)) crew->watch.note_progress();
    // Spinning threads keep the queue from ever emptying, so do not leave the warps until then.
    if (++turns_ended % (4 * limits::block_threads) == 0) release_warps();
    crew->ready.push(strand);
    run_next(*strand.fiber);
}

void yield_block() {
    Strand& strand = *std::exchange(running, nullptr);
    on_pause(*strand.thread);
    release_warps();
    crew->ready.push(strand);
    strand.fiber->switch_to(host_fiber);
}

void abandon_launch() {
    // The failure is sticky: no kernel runs again, so the waiting threads need no tidying.
    std::exchange(running, nullptr)->fiber->switch_to(host_fiber);
    __builtin_unreachable();
}

}  // namespace warpbook::detail
