// The tensor cores' instructions. Each is a meeting of the whole warp.
#include <cstdio>

#include "machine/placement.h"
#include "ptx/decode/definitions.h"
#include "ptx/instructions/vectors.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

struct Shape {
    int m = 0, n = 0, k = 0;
};

Shape take_shape(Decoder& d) {
    d.take("sync");
    d.take("aligned");
    std::string spelt;
    for (const char* start : {"m8n", "m16n", "m32n"}) spelt += d.take_starting(start);
    Shape shape;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the sizes are checked below
    std::sscanf(spelt.c_str(), "m%2dn%2dk%2d", &shape.m, &shape.n, &shape.k);
    const auto fits = [](int size, int least) {
        return size >= least && size <= 32 && std::has_single_bit<unsigned>(size);
    };
    if (!fits(shape.m, 8) || !fits(shape.n, 8) || (shape.k != 0 && !fits(shape.k, 4))) d.refuse();
    return shape;
}

std::optional<Number> take_number(Decoder& d) {
    const auto choice = d.take_one_of({"f16", "bf16", "tf32", "f32", "f64", "s8", "u8", "s32"});
    return choice ? std::optional(static_cast<Number>(*choice)) : std::nullopt;
}

// A fragment, and the registers that hold it.
struct Tile {
    Tile(Decoder& d, std::size_t number, Operand role, Number kind, Shape shape)
        : type(kind == Number::fp64 ? b64 : b32),
          words(Decoder::elements_of(d.operand(number)).size() * words_for(type.bytes())),
          fragment{role,
                   kind,
                   role == Operand::b ? shape.k : shape.m,
                   role == Operand::a ? shape.k : shape.n,
                   static_cast<int>(words * sizeof(Word) / size_of(kind)),
                   nullptr,
                   nullptr} {
        const int length = role == Operand::accumulator ? 8 : shape.k;
        if (words > most_words || fragment.count < distinct_elements(fragment) ||
            length * size_of(kind) < 16 || fragment.rows * fragment.columns > 512) {
            d.refuse();
        }
    }

    static constexpr unsigned most_words = 16;
    using Own = std::array<Word, most_words>;  // one lane's words, side by side

    Own gather(const WarpRun& warp, unsigned lane) const {
        Own own{};
        for (unsigned word = 0; word < words; ++word) own[word] = warp.at(slot)[word][lane];
        return own;
    }

    void scatter(const WarpRun& warp, unsigned lane, const Own& own) const {
        for (unsigned word = 0; word < words; ++word) warp.at(slot)[word][lane] = own[word];
    }

    Type type;
    unsigned words;
    Fragment fragment;
    Slot slot;
};

template <class Finish>
void meet_whole_warp(Decoder& d, Finish finish) {
    d.meet(WarpOp::matrix, constant(all_lanes), {}, 0,
           [=](WarpRun& warp, const Op& op, const Lanes*, unsigned) {
               if (warp.lanes != all_lanes) {
                   stop_at(warp, op, "a matrix instruction that the compiler has copied");
               }
               finish(warp, op);
           });
}

// `tiles` are d, a, b and c.
void multiply_tiles(WarpRun& warp, const std::array<Tile, 4>& tiles, bool saturates,
                    int depth_at_once) {
    std::array<std::array<Tile::Own, 4>, warp_size> elements;
    std::array<std::array<Fragment, 4>, warp_size> fragments;
    std::array<std::optional<Product>, warp_size> products;
    std::array<const Product*, warp_size> lanes{};
    bool filled = true;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        for (unsigned i = 0; i < 4; ++i) {
            elements[lane][i] = tiles[i].gather(warp, lane);
            fragments[lane][i] = tiles[i].fragment;
            fragments[lane][i].elements = elements[lane][i].data();
            fragments[lane][i].filled = &filled;
        }
        const auto& [d, a, b, c] = fragments[lane];
        lanes[lane] = &products[lane].emplace(Product{d, a, b, c, saturates, depth_at_once});
    }
    multiply(lanes);
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        tiles[0].scatter(warp, lane, elements[lane][0]);
    }
}

void multiply_matrices(Decoder& d) {
    const bool is_wmma = name_of(d.statement) == "wmma", saturates = d.take("satfinite");
    const Shape shape = take_shape(d);
    // The layouts change nothing about a fragment, apart from those of an old shape for halves.
    while (d.take_one_of({"row", "col", "rn"})) continue;
    std::vector<Number> kinds;
    while (const auto kind = take_number(d)) kinds.push_back(*kind);
    if (is_wmma && kinds.size() == 2) kinds = {kinds[0], Number::fp16, Number::fp16, kinds[1]};
    if (kinds.size() != 4) d.refuse();
    std::array tiles = {
        Tile(d, 0, Operand::accumulator, kinds[0], shape), Tile(d, 1, Operand::a, kinds[1], shape),
        Tile(d, 2, Operand::b, kinds[2], shape), Tile(d, 3, Operand::accumulator, kinds[3], shape)};
    if (tiles[3].fragment.count != tiles[0].fragment.count) d.refuse();
    tiles[0].slot = d.scratch(tiles[0].words);
    for (unsigned i = 1; i < 4; ++i) tiles[i].slot = joined(d, d.operand(i), tiles[i].type);
    const int instructions = is_wmma ? instructions_for(kinds[1]) : 1;
    const int depth_at_once = is_wmma && kinds[1] == Number::tf32 ? 4 : shape.k;
    meet_whole_warp(d, [=](WarpRun& warp, const Op& op) {
        multiply_tiles(warp, tiles, saturates, depth_at_once);
        if (settings.profile && !warp.block->is_timed) {
            on_matrix_product(warp.block->checked(warp, op).witness.thread(0), instructions);
        }
    });
    split_into(d, d.operand(0), tiles[0].type, tiles[0].slot);
}

// wmma.load and wmma.store.
struct TileMove {
    Placement placement(const WarpRun& warp, unsigned lane, std::uintptr_t start) const {
        return {tile.fragment, start, (*warp.at(stride))[lane], by_columns};
    }

    // False if the tile must not be touched.
    bool is_allowed(WarpRun& warp, const Op& op) const {
        const Addresses addresses = address.in(warp);
        const Kernel& kernel = warp.block->grid->kernel;
        const auto place_of = [&](unsigned lane) {
            return placement(warp, lane, checked_address(kernel, addresses.of(lane)));
        };
        const Lanes& strides = *warp.at(stride);
        const bool lanes_agree =
            all_lanes == lanes_where([&](unsigned lane) {
                return addresses.of(lane) == addresses.of(0) && strides[lane] == strides[0];
            });
        if (lanes_agree && tile_needs_no_event(place_of(0), kind)) return true;

        std::deque<Placement> places;
        for_each_thread(warp, op, [&](Thread& thread, unsigned lane) {
            Wait wait = thread.wait;
            wait.tile = &places.emplace_back(place_of(lane));
            on_warp_call(thread, wait);
        });
        Thread& first = warp.block->checked(warp, op).witness.thread(0);
        require(on_warp_meeting(first, all_lanes));
        return on_tile_access(first, places[0], kind, op.site) == TileAccess::allowed;
    }

    // Moves neighbouring elements of each lane together, a word's worth or more at a time.
    void move(WarpRun& warp, const Op& op) const {
        const Placement place = placement(warp, 0, 0);
        const unsigned size = place.element_bytes();
        const auto offset_of = [&](unsigned lane, int i) {
            return static_cast<Word>(place.at(cell_of(tile.fragment, lane, i)));
        };
        const int distinct = distinct_elements(tile.fragment);
        std::array<Tile::Own, warp_size> elements;
        for (unsigned lane = 0; lane < warp_size; ++lane) elements[lane] = tile.gather(warp, lane);
        const Wide start = address.in(warp).of(0);
        static constexpr Lanes zero{};
        for (int i = 0, run = 1; i < distinct; i += run) {
            const bool is_pair = i + 1 < distinct && offset_of(0, i + 1) == offset_of(0, i) + size;
            run = is_pair ? 2 : 1;
            const Lanes offsets = lanes_of([&](unsigned lane) { return offset_of(lane, i); });
            const Reach& reach = plain_reach(kind, run * size);
            std::array<Lanes, 4> data{};
            const auto bytes_of = [&](unsigned lane) {
                return reinterpret_cast<char*>(elements[lane].data()) + std::size_t{size} * i;
            };
            for (unsigned lane = 0; lane < warp_size && is_write(kind); ++lane) {
                carry_out(plain_reach(Access::read, reach.size), bytes_of(lane), lane, data.data());
            }
            access(warp, op, reach, {&offsets, &zero, start}, all_lanes, data.data());
            for (unsigned lane = 0; lane < warp_size && !is_write(kind); ++lane) {
                carry_out(plain_reach(Access::write, reach.size), bytes_of(lane), lane,
                          data.data());
            }
        }
        if (is_write(kind)) return;
        const unsigned distinct_words = words_for(std::size_t{size} * distinct);
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            for (unsigned word = distinct_words; word < tile.words; ++word) {
                elements[lane][word] = elements[lane][word - distinct_words];
            }
            tile.scatter(warp, lane, elements[lane]);
        }
    }

    Tile tile;
    Access kind;
    AddressOperand address;
    Slot stride;
    bool by_columns;
};

void move_tile(Decoder& d, bool loads) {
    const auto role = static_cast<Operand>(std::min(d.need_one_of({"a", "b", "c", "d"}), 2U));
    const Shape shape = take_shape(d);
    const bool by_columns = d.need_one_of({"row", "col"}) == 1;
    const auto kind = take_number(d);
    if (!kind) d.refuse();
    Tile tile(d, loads ? 0 : 1, role, *kind, shape);
    tile.slot = loads ? d.scratch(tile.words) : joined(d, d.operand(1), tile.type);
    const Slot stride = d.operand_count() > 2
                            ? d.source(2)
                            : constant(by_columns ? tile.fragment.rows : tile.fragment.columns);
    const TileMove moving{tile, loads ? Access::read : Access::write,
                          d.address(loads ? 1 : 0, d.take_space()), stride, by_columns};
    meet_whole_warp(d, [=](WarpRun& warp, const Op& op) {
        if (moving.is_allowed(warp, op)) return moving.move(warp, op);
        if (loads) std::fill_n(warp.at(tile.slot), tile.words, in_every_lane(fresh_word));
    });
    if (loads) split_into(d, d.operand(0), tile.type, tile.slot);
}

void warp_matrix(Decoder& d) {
    const unsigned form = d.need_one_of({"load", "store", "mma"});
    form == 2 ? multiply_matrices(d) : move_tile(d, form == 0);
}

// Of an 8 by 8 matrix of 16-bit elements, in which four lanes share a row.
Lanes transposed(const Lanes& matrix) {
    return lanes_of([&](unsigned lane) {
        const unsigned column = lane / 4;
        const auto element = [&](unsigned row) {
            return matrix[4 * row + column / 2] >> 16 * (column % 2) & 0xffff;
        };
        return element(lane % 4 * 2) | element(lane % 4 * 2 + 1) << 16;
    });
}

bool take_small_matrix(Decoder& d) {
    const Shape shape = take_shape(d);
    if (shape.m != 8 || shape.n != 8 || d.take_type() != b16) d.refuse();
    return d.take("trans");
}

// ldmatrix and stmatrix. Eight lanes each name one row of a matrix, and move its 16 bytes.
void move_rows(Decoder& d) {
    const bool loads = name_of(d.statement) == "ldmatrix", transposes = take_small_matrix(d);
    const unsigned count = 1U << d.need_one_of({"x1", "x2", "x4"});
    const Term& registers = d.operand(loads ? 0 : 1);
    if (Decoder::elements_of(registers).size() != count) d.refuse();
    const Slot matrices = loads ? d.scratch(count) : joined(d, registers, b32);
    const AddressOperand address = d.address(loads ? 1 : 0, d.take_space());
    meet_whole_warp(d, [=](WarpRun& warp, const Op& op) {
        std::array<Lanes, 4> rows{};
        for (unsigned i = 0; i < count && !loads; ++i) {
            const Lanes matrix =
                transposes ? transposed(warp.at(matrices)[i]) : warp.at(matrices)[i];
            for (unsigned lane = 0; lane < warp_size; ++lane) {
                rows[lane % 4][8 * i + lane / 4] = matrix[lane];
            }
        }
        access(warp, op, plain_reach(loads ? Access::read : Access::write, 16), address.in(warp),
               all_lanes >> (warp_size - 8 * count), rows.data());
        for (unsigned i = 0; i < count && loads; ++i) {
            const Lanes matrix =
                lanes_of([&](unsigned lane) { return rows[lane % 4][8 * i + lane / 4]; });
            warp.at(matrices)[i] = transposes ? transposed(matrix) : matrix;
        }
    });
    if (loads) split_into(d, registers, b32, matrices);
}

void transpose_matrix(Decoder& d) {
    take_small_matrix(d);
    meet_whole_warp(d, [to = d.target(), from = d.source(1)](WarpRun& warp, const Op&) {
        warp.set(to, transposed(*warp.at(from)));
    });
}

const Instructions<For::any_type> matrix_instructions({
    {"wmma", warp_matrix},
    {"mma", multiply_matrices},
    {"ldmatrix", move_rows},
    {"stmatrix", move_rows},
    {"movmatrix", transpose_matrix},
});

}  // namespace
}  // namespace warpbook::detail::ptx
