"""A hang is named at its line and thread, at whatever moment time runs out."""

from support import simulate

# The scheduler spends about a fifth of its time between these threads. The program calls time on
# itself, as the tool would, so that a run takes milliseconds.
HANGS = """#include <csignal>
#include <ctime>
__global__ void hang() {
    while (true) __syncthreads();
}
int main() {
    sigevent event{}; event.sigev_notify = SIGEV_SIGNAL; event.sigev_signo = SIGXCPU;
    timer_t timer; timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer);
    const itimerspec soon{{}, {0, 50'000'000}}; timer_settime(timer, 0, &soon, nullptr);
    hang<<<1, 64>>>();
}"""


def test_time_never_runs_out_between_two_threads(source):
    program = source(HANGS)
    for _ in range(16):
        done = simulate(program)
        (finding,) = done.report["findings"]
        assert (finding["kind"], finding["line"]) == ("timeout", 4), done.stderr
        assert "of block (" in finding["message"], done.stderr
