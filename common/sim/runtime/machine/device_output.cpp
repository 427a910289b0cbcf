#include "machine/device_output.h"

#include <cstdio>
#include <cstring>
#include <string>

#include "machine/settings.h"
#include "report/faults.h"

namespace warpbook::detail {
namespace {

auto& unflushed = *new std::string;
Site first_unflushed = 0;

// A GPU's buffer is finite too. Without a limit, an endless loop would print into all of memory.
constexpr std::size_t flush_above = 64 * limits::mib;
std::size_t held_bytes = 0;

void collect_warp(WarpOutput& lanes) {
    while (true) {
        std::uint32_t earliest = UINT32_MAX;
        for (const auto& [lane, queue] : lanes) {
            if (!queue.empty()) earliest = std::min(earliest, queue.front().address);
        }
        if (earliest == UINT32_MAX) return;
        for (auto& [lane, queue] : lanes) {
            if (queue.empty() || queue.front().address != earliest) continue;
            unflushed += queue.front().text;
            queue.pop_front();
        }
    }
}

int count_conversions(const char* format) {
    int count = 0;
    for (const char* c = format; (c = std::strchr(c, '%')) != nullptr && c[1] != '\0'; c += 2) {
        count += c[1] != '%';
    }
    return count;
}

}  // namespace

int device_print(const Thread& thread, Site site, const char* format, std::string text) {
    const std::size_t length = text.size();
    Block& block = *thread.block;
    const Time phase = std::max(block.last_barrier, thread.last_warp_meeting);
    const unsigned warp_turn = (thread.warp() * 13ULL + settings.seed + 5) % max_warps;
    block.output[{phase, warp_turn}][thread.lane()].push_back({address_of(site), std::move(text)});

    if (held_bytes == 0) first_unflushed = site;
    held_bytes += length + sizeof(Printed);
    if (held_bytes > flush_above) flush_device_output();
    return count_conversions(format);  // not the length: CUDA's printf differs from C's here
}

void collect_block_output(Block& block) {
    for (auto& [phase, warp] : block.output) collect_warp(warp);
    block.output.clear();
}

void flush_device_output() {
    if (held_bytes == 0) return;
    if (launch_in_progress != nullptr) {
        for (Block* block : launch_in_progress->resident) collect_block_output(*block);
    }
    std::fwrite(unflushed.data(), 1, unflushed.size(), stdout);
    std::fflush(stdout);
    unflushed.clear();
    held_bytes = 0;
}

void report_lost_output() {
    if (held_bytes == 0) return;
    report("lost-output", 0, [](Record& record) {
        record.open("at").stack("stack", {address_of(first_unflushed)}).close();
    });
}

}  // namespace warpbook::detail
