// What a memory instruction does, and the part of it that falls within one buffer.
#pragma once

#include <cstring>

#include "machine/handover.h"
#include "ptx/run/code.h"

namespace warpbook::detail::ptx {

constexpr Word fresh_word = fresh_byte * 0x01010101U;

// An access's data is `words_for(size)` Lanes. An atomic's has its operand there, and gets the old
// value back. A compare-and-swap's new value follows.
struct Reach {
    using Bits = unsigned __int128;

    unsigned words() const { return words_for(size); }
    unsigned words_in() const { return kind == Access::compare_and_swap ? 2 * words() : words(); }
    bool is_plain() const {
        return (kind == Access::read || kind == Access::write) && !is_volatile;
    }

    Access kind = Access::read;
    unsigned size = 4;
    bool is_volatile = false;

    // For an atomic:
    Scope scope = device_scope;
    Bits (*update)(Bits old, Bits operand, Bits second) = nullptr;
    bool replaces = false, result_is_used = true;
};

// Lanes whose addresses are aligned, and within one buffer.
struct Piece {
    bool is_row() const { return step != 0; }
    bool is_one_place() const { return beyond == nullptr && step == 0; }

    std::size_t offset_of(unsigned lane) const {
        return start + (beyond != nullptr ? (*beyond)[lane] : lane * step);
    }

    Piece only(unsigned some_lanes) const { return {some_lanes, step, start, beyond}; }

    // From the lowest offset to the end of the highest access.
    Range hull(unsigned size) const;

    unsigned lanes = 0;
    unsigned step = 0;  // the access's size, if the lanes lie in a row
    std::size_t start = 0;
    const Lanes* beyond = nullptr;  // each lane's bytes past `start`, if they are scattered
};

// Does one lane's access, at `memory`.
AtomicResult carry_out(const Reach& reach, char* memory, unsigned lane, Lanes* data);

// `buffer` is where the piece's offsets count from.
void carry_out(const Reach& reach, char* buffer, const Piece& piece, Lanes* data);

// The lanes that have read what looks like memory that nothing has written.
inline unsigned lanes_given_garbage(const Reach& reach, const Piece& piece, const Lanes* data) {
    const Word garbage = reach.size < 4 ? fresh_word >> (32 - 8 * reach.size) : fresh_word;
    return piece.lanes & lanes_where([&](unsigned lane) { return data[0][lane] == garbage; });
}

}  // namespace warpbook::detail::ptx
