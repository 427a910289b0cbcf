#include "ptx/timing/request.h"

#include <algorithm>

namespace warpbook::detail::ptx {

unsigned LineUse::sectors() const {
    unsigned used = 0;
    for (unsigned sector = 0; sector < line_bytes / sector_bytes; ++sector) {
        used |= unsigned{static_cast<Word>(bytes >> sector * sector_bytes) != 0} << sector;
    }
    return used;
}

unsigned MemoryRequest::passes_in_groups(unsigned group_size, bool shares_words) const {
    const unsigned width = std::max(size, 4U), places = line_bytes / width;
    unsigned total = 0;
    for (unsigned first = 0; first < warp_size; first += group_size) {
        std::array<std::uint8_t, warp_size> depths{};
        std::array<std::array<Wide, warp_size>, warp_size> wanted;  // by bank
        for_each_lane(lanes & (all_lanes >> (warp_size - group_size) << first), [&](unsigned lane) {
            const Wide word = addresses[lane] >> std::countr_zero(width);
            const unsigned bank = word & (places - 1);
            Wide* const end = wanted[bank].data() + depths[bank];
            if (shares_words && std::find(wanted[bank].data(), end, word) != end) return;
            *end = word;
            ++depths[bank];
        });
        total += std::ranges::max(depths);
    }
    return total;
}

unsigned MemoryRequest::passes(bool shares_words) const {
    return passes_in_groups(line_bytes / std::max(size, 4U), shares_words);
}

unsigned MemoryRequest::shared_load_passes() const {
    const auto pairs_up = [&](unsigned distance) {
        return lanes_where([&](unsigned lane) {
                   return has_lane(lanes, lane) && has_lane(lanes, lane ^ distance) &&
                          addresses[lane] != addresses[lane ^ distance];
               }) == 0;
    };
    return size > 4 && (pairs_up(1) || pairs_up(2)) ? passes_in_groups(2 * line_bytes / size, true)
                                                    : passes();
}

std::span<const LineUse> MemoryRequest::lines() {
    LineUse *const first = lines_.data(), *end = first, *use = first;
    for_each_lane(lanes, [&](unsigned lane) {
        const Wide line = addresses[lane] / line_bytes;
        if (use == end || use->line != line) {
            use = std::ranges::find(first, end, line, &LineUse::line);
        }
        if (use == end) *end++ = {line, 0, lane};
        use->bytes |= static_cast<unsigned __int128>((1U << size) - 1)
                      << addresses[lane] % line_bytes;
    });
    return {first, end};
}

// A row has one step from lane to lane, and a tile has two or three.
bool MemoryRequest::is_scattered() const {
    std::array<Wide, 4> steps{};
    std::size_t count = 0;
    for_each_lane(lanes & lanes >> 1, [&](unsigned lane) {
        const Wide step = addresses[lane + 1] - addresses[lane];
        const bool is_new = std::count(steps.data(), steps.data() + count, step) == 0;
        if (is_new && count < steps.size()) steps[count++] = step;
    });
    return count == steps.size();
}

}  // namespace warpbook::detail::ptx
