#include "ptx/run/log.h"

#include "ptx/run/warp.h"

namespace warpbook::detail::ptx {
namespace {

void widen_to(Range& hull, Range more) {
    if (hull.size == 0) hull = more;
    const std::uintptr_t begin = std::min(hull.begin, more.begin);
    hull = {begin, std::max(hull.end(), more.end()) - begin};
}

}  // namespace

void Log::begin(std::uint64_t number, bool with_races) {
    block = number;
    looks_for_races = with_races;
    is_complete = false;
    entries_.clear();
    words_.clear();
    changes_.clear();
    news_.clear();
    if (!lines_.empty()) lines_.clear();
    indexed_ = 0;
}

Piece Log::piece_of(const Entry& entry) const {
    return {entry.lanes, entry.step, entry.start,
            entry.beyond != no_words ? &words_[entry.beyond] : nullptr};
}

std::uint32_t Log::keep(const Lanes* words, unsigned count) {
    if (words == nullptr) return no_words;
    words_.insert(words_.end(), words, words + count);
    return words_.size() - count;
}

Log::Changes* Log::changes_to(const Buffer& buffer) {
    const auto found = std::ranges::find(changes_, &buffer, &Changes::buffer);
    return found != changes_.end() ? &*found : nullptr;
}

void Log::add_access(const WarpRun& warp, const Op& op, const Reach& reach, Buffer& buffer,
                     const Piece& piece, const Lanes* data) {
    const bool writes = is_write(reach.kind);
    if (!writes && !looks_for_races) return;
    entries_.push_back({.kind = Entry::access,
                        .warp = static_cast<std::uint8_t>(warp.number),
                        .step = static_cast<std::uint8_t>(piece.step),
                        .lanes = piece.lanes,
                        .beyond = keep(piece.beyond, 1),
                        .data = keep(writes ? data : nullptr, reach.words_in()),
                        .start = piece.start,
                        .op = &op,
                        .frame = warp.frame,
                        .reach = &reach,
                        .buffer = &buffer});
    if (!writes) return;
    Changes* changes = changes_to(buffer);
    if (changes == nullptr) changes = &changes_.emplace_back(Changes{&buffer, {}, {}});
    widen_to(reach.update != nullptr ? changes->updated : changes->stored, piece.hull(reach.size));
}

// With no access since the last such one, it orders nothing more.
void Log::add_meeting(unsigned warp, unsigned lanes, WarpOp kind) {
    if (entries_.empty() || entries_.back().kind == Entry::barrier) return;
    const Entry& last = entries_.back();
    if (last.kind != Entry::meeting || last.warp != warp || last.lanes != lanes ||
        last.meeting_kind != kind) {
        entries_.push_back({Entry::meeting, kind, static_cast<std::uint8_t>(warp), 0, lanes});
    }
}

void Log::add_barrier() {
    if (!entries_.empty() && entries_.back().kind != Entry::barrier) {
        entries_.push_back({Entry::barrier});
    }
}

void Log::add_news(const WarpRun& warp, const Op& op, News news) {
    entries_.push_back({.kind = Entry::news,
                        .warp = static_cast<std::uint8_t>(warp.number),
                        .lanes = warp.lanes,
                        .start = news_.size(),
                        .op = &op,
                        .frame = warp.frame});
    news_.push_back(std::move(news));
}

void Log::index_stores() {
    for (; indexed_ < entries_.size(); ++indexed_) {
        const Entry& entry = entries_[indexed_];
        if (entry.data == no_words || entry.reach->update != nullptr) continue;
        const Piece piece = piece_of(entry);
        for_each_lane(piece.lanes, [&](unsigned lane) {
            const std::uintptr_t address = entry.buffer->bytes.begin + piece.offset_of(lane);
            const auto [line, is_new] = lines_.try_emplace(address / line_bytes);
            if (is_new) {
                const auto* memory = reinterpret_cast<const char*>(address - address % line_bytes);
                std::memcpy(line->second.data(), memory, line_bytes);
            }
            carry_out(*entry.reach, &line->second[address % line_bytes], lane, &words_[entry.data]);
        });
    }
}

bool Log::read(const Reach& reach, Buffer& buffer, const Piece& piece, Lanes* data) {
    carry_out(reach, reinterpret_cast<char*>(buffer.bytes.begin), piece, data);
    const Changes* changes = changes_to(buffer);
    if (changes == nullptr) return true;
    const Range hull = piece.hull(reach.size);
    if (changes->updated.overlaps(hull)) return false;
    if (!changes->stored.overlaps(hull)) return true;

    index_stores();
    auto line = lines_.end();
    std::uintptr_t sought = 0;
    for_each_lane(piece.lanes, [&](unsigned lane) {
        const std::uintptr_t address = buffer.bytes.begin + piece.offset_of(lane);
        if (address / line_bytes != sought) line = lines_.find(sought = address / line_bytes);
        if (line != lines_.end()) carry_out(reach, &line->second[address % line_bytes], lane, data);
    });
    return true;
}

void Log::replay(Witness& witness) {
    if (!looks_for_races) on_block_unwatched();
    for (const Entry& entry : entries_) {
        if (entry.kind == Entry::barrier) {
            on_orderly_barrier(witness.block);
        } else if (entry.kind == Entry::meeting) {
            on_orderly_meeting(witness.block, entry.warp, entry.lanes, entry.meeting_kind);
        } else if (entry.kind == Entry::news) {
            witness.turn_to(*entry.op, *entry.frame, entry.warp, entry.lanes);
            news_[entry.start](witness);
        } else {
            witness.turn_to(*entry.op, *entry.frame, entry.warp, entry.lanes);
            witness.access(*entry.reach, *entry.buffer, piece_of(entry),
                           entry.data != no_words ? &words_[entry.data] : nullptr, looks_for_races);
        }
    }
}

}  // namespace warpbook::detail::ptx
