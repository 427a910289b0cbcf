// The start and the end of a simulated program, including an end by a signal.
#include <sys/resource.h>

#include <csignal>

#include "arena.h"
#include "describe.h"
#include "device_output.h"
#include "fiber.h"
#include "host_access.h"

namespace warpbook::detail {
namespace {

// The tool sends this when time is up, so that the program can say where it was.
constexpr int time_is_up = SIGXCPU;

std::uintptr_t host_stack_top = 0;

bool is_stack_overflow(std::uintptr_t address) {
    if (running != nullptr) return running->fiber->guard().contains(address);
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    const std::uintptr_t depth = host_stack_top - address;
    return address < host_stack_top && depth > stack.rlim_cur / 2 &&
           depth < stack.rlim_cur + 2 * limits::mib;
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    const bool bad_address = number == SIGSEGV || number == SIGBUS;
    if (bad_address && running == nullptr && arena.owner(address) != nullptr) {
        report_host_touching_device("library-touches-device", {address, 1}, Access::read);
    }

    // Not through report(), which allocates: the signal may have come from inside malloc.
    Record record("fault");
    record.number("id", 0).number("signal", number);
    record.text("cause", number == time_is_up                        ? "timeout"
                         : bad_address && is_stack_overflow(address) ? "stack-overflow"
                                                                     : "signal");
    describe_here(record);
    if (const Launch* launch = launch_in_progress) {
        record.number("launch_number", launches_begun);
        record.number("blocks_begun",
                      static_cast<std::int64_t>(launch->operation.block_starts.size()));
    }
    record.write();
    if (number != time_is_up) flush_device_output();
    stop_program();
}

void catch_signals() {
    // The handler needs a stack of its own to be able to report a full one.
    static std::array<char, 256 * limits::kib> handler_stack;
    const stack_t alternate{handler_stack.data(), 0, handler_stack.size()};
    sigaltstack(&alternate, nullptr);

    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, time_is_up}) {
        sigaction(number, &action, nullptr);
    }
}

__attribute__((destructor)) void finish() {
    report_lost_output();
    finish_report();
}

}  // namespace

// Each instrumented file calls this before its own static initialisers, and after this library's.
WARPBOOK_HOOK void __tsan_init() {
    if (host_stack_top != 0) return;
    host_stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    load_image();
    reserve_arena();
    catch_signals();
}

}  // namespace warpbook::detail
