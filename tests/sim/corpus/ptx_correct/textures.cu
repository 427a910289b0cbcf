#include "../corpus.h"

constexpr int width = 8, height = 4, depth = 2, n = 256;

// The points lie around the picture too, and between its texels.
__device__ float3 point(float scale) {
    const int i = global_id();
    const int row = i / 16;
    return {(i % 16 * 0.8125f - 2) * scale, (row * 0.4375f - 1) * scale, i % 5 * 0.5f * scale};
}

__global__ void read_flat(cudaTextureObject_t texture, float scale, float* out) {
    out[global_id()] = tex2D<float>(texture, point(scale).x, point(scale).y);
}

__global__ void read_solid(cudaTextureObject_t texture, float* out) {
    out[global_id()] = tex3D<float>(texture, point(1).x, point(1).y, point(1).z);
}

__global__ void read_bytes(cudaTextureObject_t texture, float* out) {
    out[global_id()] = tex1Dfetch<float4>(texture, global_id() % 40 - 4).y;
}

__global__ void double_in_place(cudaSurfaceObject_t surface) {
    const int x = global_id() % width * static_cast<int>(sizeof(float)), y = global_id() / width;
    surf2Dwrite(2 * surf2Dread<float>(surface, x, y), surface, x, y);
}

cudaResourceDesc array_of(cudaExtent extent) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource{cudaResourceTypeArray};
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, cudaArraySurfaceLoadStore);
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {sample<float>(width * height * depth), width * sizeof(float), width, height};
    copy.dstArray = resource.res.array.array;
    copy.extent = {width, height, extent.depth != 0 ? extent.depth : 1};
    copy.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

cudaTextureObject_t texture_of(const cudaResourceDesc& resource, const cudaTextureDesc& sampling) {
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

int main() {
    auto* out = fresh<float>(n);
    const cudaResourceDesc flat = array_of({width, height, 0});
    cudaSurfaceObject_t surface = 0;
    cudaCreateSurfaceObject(&surface, &flat);
    double_in_place<<<1, width * height>>>(surface);

    for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
        for (const auto edge : {cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap,
                                cudaAddressModeMirror}) {
            cudaTextureDesc sampling{{edge, edge, edge}, filter};
            sampling.normalizedCoords =
                edge == cudaAddressModeWrap || edge == cudaAddressModeMirror;
            read_flat<<<1, n>>>(texture_of(flat, sampling), sampling.normalizedCoords ? 0.25f : 1,
                                out);
            show(out, n);
        }
        const auto clamp = cudaAddressModeClamp;
        read_solid<<<1, n>>>(
            texture_of(array_of({width, height, depth}), {{clamp, clamp, clamp}, filter}), out);
        show(out, n);
    }

    cudaResourceDesc bytes{cudaResourceTypeLinear};
    bytes.res.linear = {sample<unsigned char>(128), cudaCreateChannelDesc<uchar4>(), 128};
    read_bytes<<<1, n>>>(texture_of(bytes, {{}, {}, cudaReadModeNormalizedFloat}), out);
    show(out, n);
}
