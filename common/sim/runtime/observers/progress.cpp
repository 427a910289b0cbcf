#include "observers/progress.h"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "machine/settings.h"

namespace warpbook::detail {
namespace {

// In microseconds.
constexpr std::int64_t second = 1000000;
constexpr std::int64_t quiet_time = 2 * second, redraw_time = second / 5;
constexpr std::int64_t visible_time = 200;  // a launch this long is worth a line of its own

std::int64_t clock_now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
}

struct Pace {
    std::int64_t started = clock_now(), launch_started = 0, last_block_done = 0;
    std::int64_t launches = 0, blocks_done = 0, blocks_done_in_launch = 0;
    std::int64_t next_redraw = started + quiet_time;
    bool is_shown = false;
} progress;

// This writes after the cursor, does not wrap, and puts the cursor back. So it spoils no line that
// the program has begun.
void write_line(const char* text) {
    static const int terminal = open(settings.terminal, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    dprintf(terminal, "\0337\033[?7l%s\033[K\033[?7h\0338", text);
}

}  // namespace

void note_launch_begun(const Launch& launch) {
    const std::int64_t time = clock_now();
    const bool is_long_run = time > progress.started + quiet_time;
    if (is_long_run && progress.last_block_done - progress.launch_started > visible_time) {
        progress.next_redraw = time;
    }
    progress.launch_started = time;
    progress.blocks_done_in_launch = 0;
    ++progress.launches;
    show_progress(launch);
}

void note_block_done(const Launch& launch) {
    progress.last_block_done = clock_now();
    ++progress.blocks_done;
    ++progress.blocks_done_in_launch;
    show_progress(launch);
}

void show_progress(const Launch& launch) {
    if (settings.terminal == nullptr) return;
    const std::int64_t time = clock_now();
    if (time < progress.next_redraw) return;
    progress.next_redraw = time + redraw_time;
    progress.is_shown = true;

    const auto done = static_cast<double>(progress.blocks_done_in_launch);
    const auto blocks = static_cast<double>(launch.block_count);
    std::array<char, 48> left{};
    if (done > 0) {
        const double seconds = static_cast<double>(time - progress.launch_started) / second;
        std::snprintf(left.data(), left.size(), ", about %.0f s left",
                      seconds * (blocks - done) / done);
    }
    std::array<char, 200> line{};
    std::snprintf(line.data(), line.size(), "%.60s (launch %ld): %.0f of %.0f blocks done%s",
                  launch.operation.name, progress.launches, done, blocks, left.data());
    write_line(line.data());
}

void hide_progress() {
    if (std::exchange(progress.is_shown, false)) write_line("");
}

void describe_progress(Record& record) {
    const std::int64_t time = clock_now();
    record.open("progress")
        .number("launches", progress.launches)
        .number("blocks", progress.blocks_done)
        .number("blocks_in_launch", progress.blocks_done_in_launch)
        .number("microseconds", time - progress.started)
        .number("microseconds_in_launch", time - progress.launch_started)
        .number("microseconds_since_block", time - progress.last_block_done)
        .close();
}

}  // namespace warpbook::detail
