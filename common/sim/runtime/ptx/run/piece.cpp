#include "ptx/run/piece.h"

namespace warpbook::detail::ptx {
namespace {

template <class T>
T load_from(const char* memory) {
    T value;
    std::memcpy(&value, memory, sizeof value);
    return value;
}

void load_lane(const char* memory, unsigned size, unsigned lane, Lanes* data) {
    if (size == 1) data[0][lane] = load_from<std::uint8_t>(memory);
    if (size == 2) data[0][lane] = load_from<std::uint16_t>(memory);
    for (std::size_t word = 0; word < size / 4; ++word) {
        data[word][lane] = load_from<Word>(memory + 4 * word);
    }
}

void store_lane(char* memory, unsigned size, unsigned lane, const Lanes* data) {
    if (size == 1) std::memcpy(memory, &data[0][lane], 1);
    if (size == 2) std::memcpy(memory, &data[0][lane], 2);
    for (std::size_t word = 0; word < size / 4; ++word) {
        std::memcpy(memory + 4 * word, &data[word][lane], 4);
    }
}

Reach::Bits bits_in(const Lanes* data, unsigned words, unsigned lane) {
    Reach::Bits bits = 0;
    for (unsigned word = 0; word < words; ++word) {
        bits |= Reach::Bits{data[word][lane]} << 32 * word;
    }
    return bits;
}

// False if the piece is not one of the common shapes.
bool load_words(const char* start, const Piece& piece, unsigned words, Lanes* data) {
    if (piece.is_one_place()) {
        for (std::size_t word = 0; word < words; ++word) {
            assign(data[word], in_every_lane(load_from<Word>(start + 4 * word)), piece.lanes);
        }
    } else if (piece.lanes != all_lanes) {
        return false;
    } else if (piece.step == sizeof(Word)) {
        copy_all_lanes(data, start);
    } else {
        const Lanes beyond = piece.beyond != nullptr
                                 ? *piece.beyond
                                 : lanes_of([&](unsigned lane) { return lane * piece.step; });
        for (std::size_t word = 0; word < words; ++word) {
            const char* const first = start + 4 * word;
            data[word] =
                lanes_of([&](unsigned lane) { return load_from<Word>(first + beyond[lane]); });
        }
    }
    return true;
}

}  // namespace

Range Piece::hull(unsigned size) const {
    std::size_t low = offset_of(first_of(lanes)), high = offset_of(last_of(lanes));
    if (beyond != nullptr) {
        for_each_lane(lanes, [&](unsigned lane) {
            low = std::min(low, offset_of(lane));
            high = std::max(high, offset_of(lane));
        });
    }
    return {low, high + size - low};
}

AtomicResult carry_out(const Reach& reach, char* memory, unsigned lane, Lanes* data) {
    if (reach.update == nullptr) {
        is_write(reach.kind) ? store_lane(memory, reach.size, lane, data)
                             : load_lane(memory, reach.size, lane, data);
        return {};
    }
    const unsigned words = reach.words();
    const Reach::Bits operand = bits_in(data, words, lane);
    const Reach::Bits second = bits_in(data + words, reach.words_in() - words, lane);
    load_lane(memory, reach.size, lane, data);
    const Reach::Bits before = bits_in(data, words, lane);
    Reach::Bits after = reach.update(before, operand, second);
    if (reach.size < sizeof after) after &= (Reach::Bits{1} << 8 * reach.size) - 1;
    std::memcpy(memory, &after, reach.size);
    return {static_cast<Wide>(before), static_cast<Wide>(after), reach.replaces};
}

void carry_out(const Reach& reach, char* buffer, const Piece& piece, Lanes* data) {
    const unsigned size = reach.size;
    if (!is_write(reach.kind)) {
        if (size >= 4 && load_words(buffer + piece.start, piece, size / 4, data)) return;
        for_each_lane(piece.lanes, [&](unsigned lane) {
            load_lane(buffer + piece.offset_of(lane), size, lane, data);
        });
    } else if (reach.update == nullptr && piece.step == sizeof(Word) && piece.lanes == all_lanes) {
        copy_all_lanes(buffer + piece.start, data);
    } else {
        for_each_lane(piece.lanes, [&](unsigned lane) {
            carry_out(reach, buffer + piece.offset_of(lane), lane, data);
        });
    }
}

}  // namespace warpbook::detail::ptx
