// The runtime API: arrays, and the texture and surface objects that read them.
#include "ptx/api/arrays.h"

#include <utility>

#include "api/call.h"
#include "api/transfer.h"
#include "machine/arena.h"
#include "ptx/run/texture.h"

namespace warpbook::detail::ptx {
namespace {

struct Array {
    void* memory() const { return reinterpret_cast<void*>(picture.start); }

    Picture picture;
    cudaChannelFormatDesc format;
    cudaExtent extent;
    unsigned flags;
};

// An array's handle is the address of its memory, and a mipmapped one's that of its first level.
auto& arrays = *new std::map<const void*, Array>;
auto& mipmaps = *new std::map<const void*, std::vector<cudaArray_t>>;
std::uint64_t textures_made = 0;

unsigned texel_bytes(cudaChannelFormatDesc format) {
    return (format.x + format.y + format.z + format.w) / 8;
}

cudaError_t check_format(cudaChannelFormatDesc format) {
    const auto is_like_first = [&](int bits) { return bits == 0 || bits == format.x; };
    if ((format.x == 8 || format.x == 16 || format.x == 32) && is_like_first(format.y) &&
        is_like_first(format.z) && format.z == format.w && format.f <= cudaChannelFormatKindFloat) {
        return cudaSuccess;
    }
    return fail(cudaErrorInvalidChannelDescriptor,
                "a texel has 1, 2 or 4 like channels, of 8, 16 or 32 bits");
}

template <class Body>
cudaError_t array_call(const void* handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        const auto found = arrays.find(handle);
        if (found != arrays.end()) return body(found->second);
        return fail(cudaErrorInvalidResourceHandle, "the array is freed, or was never allocated");
    });
}

// `request` has the other side already.
cudaError_t copy_array(TransferRequest request, TransferSide TransferRequest::* side,
                       const void* handle, size_t x, size_t y) {
    return array_call(handle, [&](const Array& array) {
        const size_t pitch = array.picture.pitch;
        // The older calls copy a run of bytes that may go on over several rows.
        if (request.height != 1 && x + request.width > pitch) {
            return fail(cudaErrorInvalidValue, "the copy is wider than the array");
        }
        request.*side = {static_cast<char*>(array.memory()) + y * pitch + x,
                         std::max(pitch, request.width)};
        return run_transfer(request);
    });
}

cudaError_t add_level(Texture& texture, const void* handle) {
    return array_call(handle, [&](const Array& array) {
        texture.levels.push_back(array.picture);
        return give(&texture.format, array.format);
    });
}

cudaError_t add_memory(Texture& texture, const void* memory, cudaChannelFormatDesc format,
                       size_t width, size_t height, size_t pitch) {
    constexpr size_t pitch_alignment = 32;
    if (arena.owner(memory) == nullptr) {
        return fail(cudaErrorInvalidValue, "a texture's memory must be the device's");
    }
    if (pitch % pitch_alignment != 0) {
        return fail(cudaErrorInvalidValue, "a texture's pitch is a multiple of 32 bytes");
    }
    texture.format = format;
    texture.levels = {{reinterpret_cast<std::uintptr_t>(memory),
                       {static_cast<int>(width), static_cast<int>(height), 1},
                       pitch}};
    return check_format(format);
}

cudaError_t add_resource(Texture& texture, const cudaResourceDesc& resource) {
    const auto& [array, mipmap, linear, pitched] = std::tie(
        resource.res.array, resource.res.mipmap, resource.res.linear, resource.res.pitch2D);
    texture.is_plain_memory = resource.resType == cudaResourceTypeLinear;
    if (texture.is_plain_memory) {
        return add_memory(texture, linear.devPtr, linear.desc,
                          linear.sizeInBytes / std::max(texel_bytes(linear.desc), 1U), 1, 0);
    }
    if (resource.resType == cudaResourceTypePitch2D) {
        return add_memory(texture, pitched.devPtr, pitched.desc, pitched.width, pitched.height,
                          pitched.pitchInBytes);
    }
    if (resource.resType == cudaResourceTypeArray || !mipmaps.contains(mipmap.mipmap)) {
        return add_level(texture, array.array);
    }
    for (auto* const level : mipmaps[mipmap.mipmap]) add_level(texture, level);
    return cudaSuccess;
}

}  // namespace

cudaMemcpy3DParms without_arrays(cudaMemcpy3DParms copy) {
    const std::lock_guard lock(runtime_mutex);
    size_t element_bytes = 1;
    for (auto [handle, pointer, corner] : {std::tie(copy.srcArray, copy.srcPtr, copy.srcPos),
                                           std::tie(copy.dstArray, copy.dstPtr, copy.dstPos)}) {
        const auto found = arrays.find(handle);
        if (found == arrays.end()) continue;
        const Picture& picture = found->second.picture;
        element_bytes = texel_bytes(found->second.format);
        pointer = {found->second.memory(), picture.pitch, picture.pitch,
                   static_cast<size_t>(picture.size[1])};
        corner.x *= element_bytes;
    }
    copy.extent.width *= element_bytes;
    return copy;
}

}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* handle, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
    return api_call([&] {
        if (extent.width == 0) return fail(cudaErrorInvalidValue, "the array has no width");
        const size_t height = std::max<size_t>(extent.height, 1),
                     depth = std::max<size_t>(extent.depth, 1);
        const size_t pitch = extent.width * ptx::texel_bytes(*format);
        void* memory = nullptr;
        cudaError_t status = ptx::check_format(*format);
        if (status == cudaSuccess) status = cudaMalloc(&memory, pitch * height * depth);
        if (status != cudaSuccess) return status;
        arena.owner(memory)->layout = {ptx::texel_bytes(*format), pitch};
        const std::array size = {static_cast<int>(extent.width), static_cast<int>(height),
                                 static_cast<int>(depth)};
        ptx::arrays[memory] = {
            {reinterpret_cast<std::uintptr_t>(memory), size, pitch}, *format, extent, flags};
        return give(handle, static_cast<cudaArray_t>(memory));
    });
}

cudaError_t cudaMallocArray(cudaArray_t* handle, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
    return cudaMalloc3DArray(handle, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
    if (handle == nullptr) return cudaFree(nullptr);
    return ptx::array_call(handle, [&](const ptx::Array&) {
        ptx::arrays.erase(handle);
        return cudaFree(handle);
    });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* handle,
                                     const cudaChannelFormatDesc* format, cudaExtent extent,
                                     unsigned count, unsigned flags) {
    return api_call([&] {
        std::vector<cudaArray_t> levels(std::max(count, 1U));
        const auto halve = [](size_t& size) { size = size > 1 ? size / 2 : size; };
        for (cudaArray_t& level : levels) {
            if (const cudaError_t status = cudaMalloc3DArray(&level, format, extent, flags);
                status != cudaSuccess) {
                return status;
            }
            halve(extent.width);
            halve(extent.height);
            if ((flags & (cudaArrayLayered | cudaArrayCubemap)) == 0) halve(extent.depth);
        }
        ptx::mipmaps[levels[0]] = levels;
        return give(handle, reinterpret_cast<cudaMipmappedArray_t>(levels[0]));
    });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t handle,
                                       unsigned level) {
    return ptx::array_call(handle, [&](const ptx::Array&) {
        const std::vector<cudaArray_t>& levels = ptx::mipmaps[handle];
        return level < levels.size() ? give(array, levels[level])
                                     : fail(cudaErrorInvalidValue, "there is no such level");
    });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t handle) {
    return ptx::array_call(handle, [&](const ptx::Array&) {
        for (auto* const level : std::exchange(ptx::mipmaps[handle], {})) cudaFreeArray(level);
        return cudaSuccess;
    });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t handle) {
    return ptx::array_call(handle, [&](const ptx::Array& array) {
        if (format != nullptr) *format = array.format;
        if (extent != nullptr) *extent = array.extent;
        if (flags != nullptr) *flags = array.flags;
        return cudaSuccess;
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t handle) {
    return ptx::array_call(handle,
                           [&](const ptx::Array& array) { return give(format, array.format); });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    return ptx::copy_array({__func__, {}, {from, pitch}, width, height, kind, {}},
                           &TransferRequest::to, to, x, y);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return ptx::copy_array({__func__, {}, {from, pitch}, width, height, kind, stream},
                           &TransferRequest::to, to, x, y);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
    return ptx::copy_array({__func__, {to, pitch}, {}, width, height, kind, {}},
                           &TransferRequest::from, from, x, y);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    return ptx::copy_array({__func__, {to, pitch}, {}, width, height, kind, stream},
                           &TransferRequest::from, from, x, y);
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return ptx::copy_array({__func__, {}, {from, bytes}, bytes, 1, kind, {}}, &TransferRequest::to,
                           to, x, y);
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
    return ptx::copy_array({__func__, {to, bytes}, {}, bytes, 1, kind, {}}, &TransferRequest::from,
                           from, x, y);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
    return api_call([&] {
        if (view != nullptr || sampling->sRGB != 0) {
            stop_unsupported("textures with a resource view or sRGB");
        }
        ptx::Texture texture{.sampling = *sampling};
        if (const cudaError_t status = ptx::add_resource(texture, *resource);
            status != cudaSuccess) {
            return status;
        }
        const bool gives_floats = texture.format.f == cudaChannelFormatKindFloat ||
                                  sampling->readMode == cudaReadModeNormalizedFloat;
        if (sampling->filterMode == cudaFilterModeLinear && !gives_floats &&
            !texture.is_plain_memory) {
            return fail(cudaErrorInvalidFilterSetting,
                        "only a texture that gives floats can be filtered");
        }
        ptx::textures[++ptx::textures_made] = texture;
        return give(handle, ptx::textures_made);
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    return api_call([&] {
        if (handle == 0 || ptx::textures.erase(handle) != 0) return cudaSuccess;
        return fail(cudaErrorInvalidValue, "the object is destroyed, or was never created");
    });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
    const cudaTextureDesc unsampled{};
    return cudaCreateTextureObject(handle, resource, &unsampled, nullptr);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) {
    return cudaDestroyTextureObject(handle);
}
