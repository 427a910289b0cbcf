// A second engine, linked without source/. It keeps two blocks resident and interleaves them.
// Each kernel is a script of events, and a site's "code address" is its line in this file.
#include <cstdio>
#include <string_view>

#include "api/call.h"
#include "api/launch.h"
#include "api/process.h"
#include "events.h"

using namespace warpbook::detail;

namespace {

constexpr unsigned threads = 32;

Site site_at(int line) {
    static std::map<int, Site> sites;
    Site& site = sites[line];
    return site != 0 ? site : site = add_site(line);
}

class ToyEngine final : public Engine {
  public:
    using Script = void (*)(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b);

    explicit ToyEngine(Script script) : script_(script) {}

    void run(Launch& launch) override {
        ResidentBlock a, b;
        on_block_begin(a, launch, 0);
        on_block_begin(b, launch, 1);
        script_(*this, a, b);
        on_block_end(a);
        on_block_end(b);
    }
    CallStack calls_of(const Thread& /*thread*/) const override { return {line_}; }
    const Thread* running_thread() const override { return nullptr; }

    int load(Thread& thread, const int* address, int line = __builtin_LINE()) {
        return on_access(thread, access(address, Access::read, line)) ? *address : -1;
    }
    void store(Thread& thread, int* address, int value, int line = __builtin_LINE()) {
        if (on_access(thread, access(address, Access::write, line))) *address = value;
    }
    void add_one(Thread& thread, int* address, int line = __builtin_LINE()) {
        const MemoryAccess atomic = access(address, Access::atomic, line);
        if (!on_atomic(thread, atomic, true)) return;
        const std::uint64_t before = (*address)++;
        on_atomic_done(thread, atomic, {before, before + 1, false});
    }

    // All the threads that have not exited meet.
    static void barrier(ResidentBlock& block, int line = __builtin_LINE()) {
        for (Thread& thread : block) {
            if (!thread.has_exited()) on_barrier_arrival(thread, site_at(line), line);
        }
        on_barrier(block);
    }

  private:
    MemoryAccess access(const int* address, Access kind, int line) {
        line_ = line;
        return {bytes_at(address, sizeof(int)), kind, sizeof(int), {site_at(line), line_}};
    }

    Script script_;
    std::uint32_t line_ = 0;
};

int *tile, *data;  // in shared and in global memory

// Both blocks reverse their own numbers in the one shared variable, with a barrier or without.
void reverse(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b, bool b_waits) {
    for (unsigned t = 0; t < threads; ++t) {
        for (Block* block : {&a, &b}) {
            const int value = static_cast<int>(100 * block->number + t);
            engine.store(block->threads[t], &tile[t], value);  // fill
        }
    }
    ToyEngine::barrier(a);
    if (b_waits) ToyEngine::barrier(b);
    for (unsigned t = 0; t < threads; ++t) {
        for (Block* block : {&a, &b}) {
            const int value = engine.load(block->threads[t], &tile[threads - 1 - t]);    // mirror
            engine.store(block->threads[t], &data[block->number * threads + t], value);  // result
        }
    }
}

void both_wait(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    reverse(engine, a, b, true);
}

// PLANTED BUG: block 1 has no barrier, and block 0's must not stand in for it.
void one_waits(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    reverse(engine, a, b, false);
}

// PLANTED BUG: only block 0 has written its shared memory.
void unwritten_in_one(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    engine.store(a.threads[0], tile, 1);
    engine.load(b.threads[0], tile);  // unwritten
    engine.load(a.threads[0], tile);
}

// PLANTED BUG: a barrier orders nothing between blocks, and nor does having the same rank.
void across_blocks(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    engine.store(b.threads[3], data, 1);  // handed over
    ToyEngine::barrier(b);
    ToyEngine::barrier(a);
    engine.load(a.threads[3], data);  // taken
}

void fenced_handover(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    int* const flag = &data[1];
    engine.store(a.threads[0], data, 7);
    engine.add_one(b.threads[5], flag);
    ToyEngine::barrier(b);
    on_fence(a.threads[0], device_scope);
    engine.add_one(a.threads[0], flag);
    engine.add_one(b.threads[5], flag);
    engine.store(b.threads[5], &data[2], engine.load(b.threads[5], data));
}

// PLANTED BUG: block 1 reads what block 0 writes, in between two of block 0's own reads.
void reader_in_between(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    engine.load(a.threads[0], data);
    engine.load(b.threads[0], data);  // read between
    engine.load(a.threads[1], data);
    ToyEngine::barrier(a);
    engine.store(a.threads[0], data, 1);  // overwritten
}

// PLANTED BUG: block 0 reads a total to which block 1 adds too.
void total_read_early(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    engine.add_one(a.threads[0], data);
    engine.add_one(b.threads[0], data);  // added
    ToyEngine::barrier(a);
    engine.load(a.threads[1], data);  // total
}

// PLANTED BUG: a thread of block 1 runs to its end past the barrier.
void divergent_barrier(ToyEngine& /*engine*/, ResidentBlock& a, ResidentBlock& b) {
    on_thread_exit(b.threads[9], true);
    ToyEngine::barrier(a);
    ToyEngine::barrier(b);  // skipped
}

// Block 0's lanes read neighbours, and block 1's read every second element.
void strides(ToyEngine& engine, ResidentBlock& a, ResidentBlock& b) {
    for (std::size_t t = 0; t < threads; ++t) {
        engine.load(a.threads[t], &data[t]);      // neighbours
        engine.load(b.threads[t], &data[2 * t]);  // every second
    }
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::map<std::string_view, ToyEngine::Script> scripts = {
        {"both_wait", both_wait},
        {"one_waits", one_waits},
        {"unwritten_in_one", unwritten_in_one},
        {"across_blocks", across_blocks},
        {"fenced_handover", fenced_handover},
        {"reader_in_between", reader_in_between},
        {"total_read_early", total_read_early},
        {"divergent_barrier", divergent_barrier},
        {"strides", strides},
    };
    start_process();
    std::array<int, std::size_t{2} * threads> values{};
    tile = static_cast<int*>(
        create_variable(Space::shared, "tile", threads * sizeof(int), {}, nullptr));
    cudaMalloc(&data, sizeof values);
    cudaMemset(data, 0, sizeof values);

    ToyEngine engine(scripts.at(argv[1]));
    const KernelInfo kernel{argv[1]};
    api_call([&] { return launch_on(engine, {2, threads}, &kernel, nullptr, 0); });

    if (cudaMemcpy(values.data(), data, sizeof values, cudaMemcpyDeviceToHost) != cudaSuccess)
        return 1;
    for (const int value : values) std::printf("%d\n", value);
}
