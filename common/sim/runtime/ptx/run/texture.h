// What a texture or surface object stands for.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "machine/cuda_types.h"

namespace warpbook::detail::ptx {

// Texels in device memory. Layers, and a cube's faces, are slices of it.
struct Picture {
    std::uintptr_t start = 0;
    std::array<int, 3> size = {1, 1, 1};
    std::size_t pitch = 0;
};

struct Texture {
    unsigned channels() const { return 1 + (format.y != 0) + (format.z != 0) + (format.w != 0); }
    unsigned texel_bytes() const { return channels() * format.x / 8; }

    std::vector<Picture> levels;
    cudaChannelFormatDesc format{};
    cudaTextureDesc sampling{};
    bool is_plain_memory = false;  // which is only indexed, and gives 0 beyond its ends
};

// By handle. Kernels only read it.
inline auto& textures = *new std::map<std::uint64_t, Texture>;

}  // namespace warpbook::detail::ptx
