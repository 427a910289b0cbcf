// Reads of textures, and reads and writes of surfaces. Their texels are checked like any memory.
#include <cmath>

#include "ptx/decode/definitions.h"
#include "ptx/instructions/vectors.h"
#include "ptx/run/checked.h"
#include "ptx/run/texture.h"

namespace warpbook::detail::ptx {
namespace {

using Texel = std::array<Lanes, 4>;
using Indices = std::array<std::array<int, warp_size>, 3>;
constexpr int outside = -1;

struct Geometry {
    unsigned dimensions;
    bool is_layered, is_cube;
};

Geometry take_geometry(Decoder& d) {
    const unsigned choice = d.need_one_of({"1d", "2d", "3d", "cube", "a1d", "a2d", "acube"});
    const bool is_cube = choice == 3 || choice == 6;
    return {is_cube ? 3 : choice % 4 + 1, choice >= 4, is_cube};
}

// Calls `use(texture, lanes)` for each object that the running lanes name.
template <class Use>
void for_each_texture(WarpRun& warp, const Op& op, Slot handle, const Use& use) {
    for (unsigned left = warp.lanes; left != 0;) {
        const Wide name = read<Wide>(warp.at(handle), first_of(left));
        const unsigned alike = left & lanes_where([&](unsigned lane) {
                                   return read<Wide>(warp.at(handle), lane) == name;
                               });
        const auto found = textures.find(name);
        if (found == textures.end()) {
            on_absent_texture(warp.block->checked(warp, op).witness.thread(first_of(alike)),
                              op.site);
            throw LaunchFailed();
        }
        use(found->second, alike);
        left &= ~alike;
    }
}

// Its first index counts units of `unit` bytes.
void access_picture(WarpRun& warp, const Op& op, const Reach& reach, const Picture& picture,
                    const Indices& at, unsigned unit, unsigned lanes, Lanes* data) {
    std::array<Lanes, 2> addresses;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        const std::int64_t row = std::int64_t{at[2][lane]} * picture.size[1] + at[1][lane];
        write<Wide>(addresses.data(), lane,
                    picture.start + row * picture.pitch + std::int64_t{at[0][lane]} * unit);
    }
    access(warp, op, reach, {addresses.data(), &addresses[1]}, lanes, data);
}

Word channel_value(const Texture& texture, Word raw) {
    const int bits = texture.format.x;
    if (bits == 32) return raw;
    if (texture.format.f == cudaChannelFormatKindFloat) {
        return std::bit_cast<Word>(widen(Format::fp16, raw));
    }
    const bool has_sign = texture.format.f == cudaChannelFormatKindSigned;
    const Word at_top = raw << (32 - bits);
    const int value = has_sign ? static_cast<int>(at_top) >> (32 - bits)
                               : static_cast<int>(at_top >> (32 - bits));
    if (texture.sampling.readMode != cudaReadModeNormalizedFloat) return value;
    return std::bit_cast<Word>(std::max(
        static_cast<float>(value) / static_cast<float>((1 << (bits - has_sign)) - 1), -1.f));
}

class Sampler {
  public:
    Sampler(WarpRun& warp, const Op& op, const Texture& texture, Geometry geometry)
        : warp_(warp), op_(op), texture_(texture), geometry_(geometry) {}

    // `place` has the layer first, if there is one.
    Texel sample(const Picture& picture, const Lanes* place, bool is_whole, unsigned lanes) {
        const bool filters = !is_whole && texture_.sampling.filterMode == cudaFilterModeLinear;
        const unsigned axes = geometry_.is_cube ? 2 : geometry_.dimensions;
        for_each_lane(lanes,
                      [&](unsigned lane) { locate(picture, place, lane, is_whole, filters); });
        if (!filters) return fetch(picture, 0, lanes);
        std::array<std::array<float, warp_size>, 4> sums{};
        for (unsigned corner = 0; corner < 1U << axes; ++corner) {
            std::array<float, warp_size> weights;
            weights.fill(1);
            for (unsigned axis = 0; axis < axes; ++axis) {
                for (unsigned lane = 0; lane < warp_size; ++lane) {
                    weights[lane] *= has_lane(corner, axis) ? fractions_[axis][lane]
                                                            : 1 - fractions_[axis][lane];
                }
            }
            const unsigned needed =
                lanes & lanes_where([&](unsigned lane) { return weights[lane] != 0; });
            const Texel texel = fetch(picture, corner, needed);
            for (unsigned channel = 0; channel < texture_.channels(); ++channel) {
                for_each_lane(needed, [&](unsigned lane) {
                    sums[channel][lane] += weights[lane] * read<float>(&texel[channel], lane);
                });
            }
        }
        return std::bit_cast<Texel>(sums);
    }

  private:
    void locate(const Picture& picture, const Lanes* place, unsigned lane, bool is_whole,
                bool filters) {
        const int faces = geometry_.is_cube ? 6 : 1;
        int slice = 0;
        if (geometry_.is_layered) {
            slice = faces * std::clamp(read<int>(place++, lane), 0, picture.size[2] / faces - 1);
        }
        std::array<double, 3> point{};
        for (unsigned axis = 0; axis < geometry_.dimensions; ++axis) {
            point[axis] =
                is_whole ? read<int>(place + axis, lane) : double{read<float>(place + axis, lane)};
        }
        if (geometry_.is_cube) slice += turn_to_face(point);
        const bool is_scaled =
            geometry_.is_cube || (!is_whole && texture_.sampling.normalizedCoords != 0);
        for (unsigned axis = 0; axis < (geometry_.is_cube ? 2 : geometry_.dimensions); ++axis) {
            double x = std::isnan(point[axis]) ? 0
                       : is_scaled             ? point[axis] * picture.size[axis]
                                               : point[axis];
            // The weights have eight bits.
            if (filters) x = std::floor((x - 0.5) * 256 + 0.5) / 256;
            const double first = std::clamp(std::floor(x), -0x1p30, 0x1p30);
            fractions_[axis][lane] = static_cast<float>(std::clamp(x - first, 0.0, 1.0));
            first_[axis][lane] = static_cast<int>(first);
        }
        if (geometry_.is_cube || geometry_.dimensions < 3) first_[2][lane] = slice;
    }

    // Gives the face that a direction points at, and turns the direction into a place on it.
    static int turn_to_face(std::array<double, 3>& point) {
        const auto [x, y, z] = point;
        const int axis = std::fabs(z) >= std::max(std::fabs(x), std::fabs(y)) ? 2
                         : std::fabs(y) >= std::fabs(x)                       ? 1
                                                                              : 0;
        const int face = 2 * axis + (point[axis] < 0);
        const std::array s = {-z, z, x, x, x, -x}, t = {-y, -y, z, -z, -y, -y};
        const double length = std::fabs(point[axis]);
        point = {(s[face] / length + 1) / 2, (t[face] / length + 1) / 2, 0};
        return face;
    }

    int within(int index, int size, unsigned axis) const {
        if (index >= 0 && index < size) return index;
        const cudaTextureAddressMode mode = texture_.sampling.addressMode[axis];
        if (texture_.is_plain_memory || mode == cudaAddressModeBorder) return outside;
        if (mode == cudaAddressModeClamp || texture_.sampling.normalizedCoords == 0 ||
            geometry_.is_cube) {
            return std::clamp(index, 0, size - 1);
        }
        const int period = mode == cudaAddressModeWrap ? size : 2 * size;
        const int phase = (index % period + period) % period;
        return phase < size ? phase : period - 1 - phase;
    }

    Texel fetch(const Picture& picture, unsigned corner, unsigned lanes) {
        Indices at{};
        unsigned inside = lanes;
        for (unsigned axis = 0; axis < at.size(); ++axis) {
            for_each_lane(lanes, [&](unsigned lane) {
                at[axis][lane] =
                    within(first_[axis][lane] + has_lane(corner, axis), picture.size[axis], axis);
                if (at[axis][lane] == outside) inside &= ~(1U << lane);
            });
        }
        Texel raw{}, texel{};
        const unsigned bytes = texture_.texel_bytes(), bits = texture_.format.x;
        access_picture(warp_, op_, plain_reach(Access::read, bytes), picture, at, bytes, inside,
                       raw.data());
        for (unsigned channel = 0; channel < texture_.channels(); ++channel) {
            const Word border = std::bit_cast<Word>(texture_.sampling.borderColor[channel]);
            texel[channel] = lanes_of([&](unsigned lane) {
                if (!has_lane(inside, lane)) return border;
                return channel_value(texture_,
                                     raw[channel * bits / 32][lane] >> channel * bits % 32);
            });
        }
        return texel;
    }

    WarpRun& warp_;
    const Op& op_;
    const Texture& texture_;
    Geometry geometry_;
    Indices first_{};
    std::array<std::array<float, warp_size>, 3> fractions_{};
};

// Each lane takes from the level of detail that it names, or blends the two around it.
Texel sample_levels(Sampler& sampler, const Texture& texture, const Lanes* place,
                    const Lanes& detail, unsigned lanes) {
    const cudaTextureDesc& sampling = texture.sampling;
    const float last =
        std::min(sampling.maxMipmapLevelClamp, static_cast<float>(texture.levels.size() - 1));
    const auto weight = [&](unsigned lane, std::size_t level) {
        const float asked = read<float>(&detail, lane) + sampling.mipmapLevelBias;
        const float wanted = std::fmin(std::fmax(asked, sampling.minMipmapLevelClamp), last);
        const float taken =
            sampling.mipmapFilterMode == cudaFilterModeLinear ? wanted : std::floor(wanted + 0.5f);
        return std::max(1 - std::fabs(taken - static_cast<float>(level)), 0.f);
    };
    Texel result{};
    for (std::size_t level = 0; level < texture.levels.size(); ++level) {
        const unsigned needed =
            lanes & lanes_where([&](unsigned lane) { return weight(lane, level) != 0; });
        const Texel texel =
            needed != 0 ? sampler.sample(texture.levels[level], place, false, needed) : Texel{};
        for_each_lane(needed, [&](unsigned lane) {
            for (unsigned channel = 0; channel < texel.size(); ++channel) {
                const float share = weight(lane, level);
                const float blend = read<float>(&result[channel], lane) +
                                    share * read<float>(&texel[channel], lane);
                result[channel][lane] =
                    share == 1 ? texel[channel][lane] : std::bit_cast<Word>(blend);
            }
        });
    }
    return result;
}

// The second operand within the brackets.
Slot take_place(Decoder& d, const Term& brackets, Geometry geometry) {
    const Term& place = d.part(brackets, 1);
    if (Decoder::elements_of(place).size() < geometry.dimensions + geometry.is_layered) d.refuse();
    return joined(d, place, b32);
}

void read_texture(Decoder& d) {
    const bool has_level = d.take("level");
    d.take("base");
    const Geometry geometry = take_geometry(d);
    take_length(d, d.operand(0));
    if (d.take_type().bytes() != 4 || d.operand(0).parts.size() != 4 ||
        d.operand_count() != 2U + has_level) {
        d.refuse();
    }
    const bool is_whole = d.take_type().is_whole_number();
    const Slot handle = d.source(d.part(d.operand(1), 0), b64),
               place = take_place(d, d.operand(1), geometry);
    const Slot detail = has_level ? d.source(2, f32) : Slot(), result = d.scratch(4);
    d.emit([=](WarpRun& warp, const Op& op) {
        for_each_texture(warp, op, handle, [&](const Texture& texture, unsigned lanes) {
            Sampler sampler(warp, op, texture, geometry);
            const Texel texel =
                has_level ? sample_levels(sampler, texture, warp.at(place), *warp.at(detail), lanes)
                          : sampler.sample(texture.levels[0], warp.at(place), is_whole, lanes);
            for (unsigned channel = 0; channel < texel.size(); ++channel) {
                assign(warp.at(result)[channel], texel[channel], lanes);
            }
        });
    });
    split_into(d, d.operand(0), b32, result);
}

enum Beyond : std::uint8_t { beyond_traps, beyond_clamps, beyond_is_zero };

// Along a surface's first axis, the place counts bytes.
void access_surface(Decoder& d) {
    const bool loads = name_of(d.statement) == "suld";
    const Term &brackets = d.operand(loads ? 1 : 0), &values = d.operand(loads ? 0 : 1);
    d.need_one_of({"b"});
    const Geometry geometry = take_geometry(d);
    const auto beyond = static_cast<Beyond>(d.need_one_of({"trap", "clamp", "zero"}));
    const Type type = d.take_type();
    const unsigned size = take_length(d, values) * type.bytes();
    if (size > 16) d.refuse();
    const Slot handle = d.source(d.part(brackets, 0), b64),
               place = take_place(d, brackets, geometry);
    const Slot data = loads ? d.scratch(words_for(size)) : joined(d, values, type);
    if (loads) d.copy(data, constant(0), words_for(size));
    d.emit([=](WarpRun& warp, const Op& op) {
        for_each_texture(warp, op, handle, [&](const Texture& texture, unsigned lanes) {
            const Picture& picture = texture.levels[0];
            Indices at{};
            unsigned inside = lanes;
            for (unsigned i = 0; i < geometry.dimensions + geometry.is_layered; ++i) {
                const unsigned axis = (i + (geometry.is_layered ? 2 : 0)) % 3;
                const int last = axis == 0
                                     ? picture.size[0] * static_cast<int>(texture.texel_bytes()) -
                                           static_cast<int>(size)
                                     : picture.size[axis] - 1;
                for_each_lane(lanes, [&](unsigned lane) {
                    const int asked = read<int>(warp.at(place + i), lane);
                    at[axis][lane] = std::max(std::min(asked, last), 0);
                    if (at[axis][lane] != asked && beyond != beyond_clamps) inside &= ~(1U << lane);
                });
            }
            if (inside != lanes && beyond == beyond_traps) {
                on_beyond_surface(
                    warp.block->checked(warp, op).witness.thread(first_of(lanes & ~inside)),
                    op.site);
                throw LaunchFailed();
            }
            access_picture(warp, op, plain_reach(loads ? Access::read : Access::write, size),
                           picture, at, 1, inside, warp.at(data));
        });
    });
    if (loads) split_into(d, values, type, data);
}

const Instructions<For::any_type> texture_instructions({{"tex", read_texture},
                                                        {"suld", access_surface},
                                                        {"sust", access_surface}});

}  // namespace
}  // namespace warpbook::detail::ptx
