#include "source/fiber.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdlib>
#include <utility>

#include "machine/device_limits.h"
#include "report/stop.h"

namespace warpbook::detail {

Fiber::Fiber(void (*entry)()) : entry_(entry) {
    void* memory = mmap(nullptr, guard_bytes + limits::thread_stack_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) stop_unsupported("blocks whose stacks do not fit in memory");
    // Linux allows some 65,000 mappings. A guarded stack takes two, and unguarded ones share one.
    constexpr std::size_t most_guarded = 16384;
    static std::size_t created = 0;
    if (created < most_guarded) mprotect(memory, guard_bytes, PROT_NONE);

    // Staggered tops keep the stacks from all competing for the same few cache sets.
    const std::size_t stagger = created++ % 64 * 576;
    stack_ = {reinterpret_cast<std::uintptr_t>(memory) + guard_bytes,
              limits::thread_stack_bytes - stagger};
}

void Fiber::start() {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {reinterpret_cast<void*>(stack_.begin), 0, stack_.size};
    context.uc_link = nullptr;
    makecontext(&context, std::exchange(entry_, nullptr), 0);
    current_ = this;
    setcontext(&context);
    std::abort();
}

void Fiber::switch_to(Fiber& next) {
    if (_setjmp(context_) != 0) {
        current_ = this;
        return;
    }
    if (next.entry_ != nullptr) next.start();
    _longjmp(next.context_, 1);
}

}  // namespace warpbook::detail
