#include "api/process.h"

#include <sys/resource.h>
#include <sys/time.h>

#include <csignal>

#include "checks/garbage.h"
#include "checks/host_access.h"
#include "events.h"
#include "machine/arena.h"
#include "machine/describe.h"
#include "machine/device_output.h"

namespace warpbook::detail {
namespace {

// The tool sends this when time is up, so that the program can say where it was.
constexpr int time_is_up = SIGXCPU;

std::uintptr_t host_stack_top = 0;

bool is_stack_overflow(std::uintptr_t address) {
    if (calling_thread() != nullptr) return launch_in_progress->engine.overflows_stack(address);
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    const std::uintptr_t depth = host_stack_top - address;
    return address < host_stack_top && depth > stack.rlim_cur / 2 &&
           depth < stack.rlim_cur + 2 * limits::mib;
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    const bool bad_address = number == SIGSEGV || number == SIGBUS;
    if (bad_address && calling_thread() == nullptr && arena.owner(address) != nullptr) {
        report_host_touching_device("library-touches-device", {address, 1}, Access::read);
    }

    // Not through report(), which allocates: the signal may have come from inside malloc.
    Record record("fault", Record::always);
    record.number("id", 0).number("signal", number);
    record.text("cause", number == time_is_up                        ? "timeout"
                         : bad_address && is_stack_overflow(address) ? "stack-overflow"
                                                                     : "signal");
    describe_here(record);
    if (const Launch* launch = launch_in_progress) {
        record.number("blocks_of_launch", static_cast<std::int64_t>(launch->block_count));
    }
    if (number == time_is_up) on_time_up(record);
    record.write();
    if (number != time_is_up) flush_device_output();
    stop_program();
}

void catch_signal(int number, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_RESTART;
    sigaction(number, &action, nullptr);
}

// Between two threads of a launch there is no line to name, so this looks again a moment later.
void on_time_signal(int /*number*/, siginfo_t* info, void* context) {
    static int looks_left = 100;
    const bool is_between_threads = launch_in_progress != nullptr && calling_thread() == nullptr;
    if (is_between_threads && --looks_left > 0) {
        catch_signal(SIGALRM, on_time_signal);
        const itimerval moment{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 200}};
        if (setitimer(ITIMER_REAL, &moment, nullptr) == 0) return;
    }
    on_signal(time_is_up, info, context);
}

void catch_signals() {
    // The handler needs a stack of its own to be able to report a full one.
    static std::array<char, 256 * limits::kib> handler_stack;
    const stack_t alternate{handler_stack.data(), 0, handler_stack.size()};
    sigaltstack(&alternate, nullptr);

    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        catch_signal(number, on_signal);
    }
    catch_signal(time_is_up, on_time_signal);
}

__attribute__((destructor)) void finish() {
    on_host_work_end();
    report_lost_output();
    judge_garbage();
    finish_report();
}

}  // namespace

void start_process() {
    if (host_stack_top != 0) return;
    host_stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    last_words.describe_place = describe_here;
    last_words.write_unfinished = [] {
        if (launch_in_progress != nullptr) on_launch_cut_short(*launch_in_progress);
    };
    load_image();
    reserve_arena();
    catch_signals();
}

}  // namespace warpbook::detail
