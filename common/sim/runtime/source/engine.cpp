// The source engine: kernels are the host compiler's code, and one block runs at a time.
#include "api/call.h"
#include "api/launch.h"
#include "source/access.h"
#include "source/scheduler.h"

namespace warpbook::detail {
namespace {

class SourceEngine final : public Engine {
  public:
    explicit SourceEngine(KernelCall call) : call_(call) {}

    void run(Launch& launch) override {
        gridDim = launch.operation.grid;
        blockDim = launch.operation.block;
        run_blocks(launch, call_);
    }

    // Events are told from the thread's own stack.
    CallStack calls_of(const Thread& /*thread*/) const override { return capture_stack(); }

    // A signal may come after a strand has been chosen, and before the switch to its stack.
    const Thread* running_thread() const override {
        const bool has_arrived = running != nullptr && running->fiber == Fiber::current();
        return has_arrived ? running->thread : nullptr;
    }

    bool overflows_stack(std::uintptr_t address) const override {
        return running->fiber->guard().contains(address);
    }

  private:
    KernelCall call_;
};

KernelInfo** identified = nullptr;  // set while a kernel is being asked who it is

}  // namespace

bool on_device() { return running != nullptr; }

void describe_kernel(KernelInfo& info, const char* name, unsigned max_threads,
                     unsigned /*min_blocks*/) {
    info.name = name;
    info.max_threads = max_threads;
    if (identified != nullptr) {
        *identified = &info;
        return;
    }
    report_on_host("kernel-called-directly", [&](Record& record) { record.text("kernel", name); });
    stop_program();
}

KernelInfo* identify_kernel(KernelCall call) {
    const std::lock_guard lock(runtime_mutex);
    KernelInfo* info = nullptr;
    identified = &info;
    call.invoke(call.call);
    identified = nullptr;
    return info;
}

void launch(const LaunchConfig& config, KernelCall call, const void* const* pointer_arguments,
            std::size_t argument_count) {
    api_call([&] {
        SourceEngine engine(call);
        note_host_constants(pointer_arguments, argument_count);
        return launch_on(engine, config, identify_kernel(call), pointer_arguments, argument_count);
    });
    ignore_result();  // a launch has no result: only cudaGetLastError can tell
}

}  // namespace warpbook::detail
