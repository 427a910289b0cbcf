// What a program can ask and set about kernels and the device, beyond what both engines offer.
#include "api/call.h"
#include "api/device.h"
#include "ptx/api/arrays.h"
#include "ptx/api/registry.h"

namespace warpbook::detail::ptx {
namespace {

KernelInfo* info_of(const void* stub) {
    Kernel* const kernel = kernel_named(stub);
    return kernel != nullptr ? &kernel->info : nullptr;
}

void add_features(cudaDeviceProp& p) {
    p.cooperativeLaunch = p.clusterLaunch = p.memoryPoolsSupported = p.hostRegisterSupported = 1;
    p.globalL1CacheSupported = p.localL1CacheSupported = p.computePreemptionSupported = 1;
    p.canUseHostPointerForRegisteredMem = 1;
    p.texturePitchAlignment = 32;
    p.surfaceAlignment = 512;
    p.maxTexture1D = p.maxTexture2D[0] = p.maxTexture2DLinear[0] = 131072;
    p.maxTexture2D[1] = p.maxTexture2DLinear[1] = 65000;
    p.maxTexture3D[0] = p.maxTexture3D[1] = p.maxTexture3D[2] = 16384;
}

// Whatever else CUDA can be asked about, the device does not have.
std::optional<int> other_attribute(int code) {
    cudaDeviceProp p{};
    add_features(p);
    const std::map<int, int> known = {
        {cudaDevAttrClusterLaunch, p.clusterLaunch},
        {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported},
        {cudaDevAttrHostRegisterSupported, p.hostRegisterSupported},
        {cudaDevAttrStreamPrioritiesSupported, 1},
        {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
        {cudaDevAttrMaxTexture1DWidth, p.maxTexture1D},
        {cudaDevAttrMaxTexture2DWidth, p.maxTexture2D[0]},
        {cudaDevAttrMaxTexture2DHeight, p.maxTexture2D[1]},
        {cudaDevAttrMaxTexture1DLinearWidth, 1 << 28},
        {cudaDevAttrReservedSharedMemoryPerBlock, limits::shared_bytes_reserved},
    };
    if (code <= 0 || code >= cudaDevAttrMax) return {};
    return known.contains(code) ? known.at(code) : 0;
}

__attribute__((constructor)) void describe_engine() {
    extra_features = {add_features, other_attribute, without_arrays};
    results_are_out_of_sight = true;
}

cudaError_t only_tunes() {
    return api_call([] { return cudaSuccess; });
}

}  // namespace
}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
    return get_kernel_attributes(attributes, ptx::info_of(stub));
}
cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
    return set_kernel_attribute(ptx::info_of(stub), attribute, value);
}
cudaError_t cudaFuncSetCacheConfig(const void* stub, cudaFuncCache preference) {
    return set_kernel_cache(ptx::info_of(stub), preference);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub,
                                                          int block_size, size_t shared_bytes) {
    return resident_blocks(blocks, ptx::info_of(stub), block_size, shared_bytes);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* stub,
                                                                   int block_size,
                                                                   size_t shared_bytes,
                                                                   unsigned /*flags*/) {
    return resident_blocks(blocks, ptx::info_of(stub), block_size, shared_bytes);
}
cudaError_t cudaOccupancyMaxPotentialClusterSize(int* blocks, const void* /*stub*/,
                                                 const cudaLaunchConfig_t* /*config*/) {
    constexpr int portable_size = 8;
    return api_call([&] { return give(blocks, portable_size); });
}

cudaError_t cudaInitDevice(int device, unsigned /*device_flags*/, unsigned /*flags*/) {
    return cudaSetDevice(device);
}
cudaError_t cudaCtxResetPersistingL2Cache() { return ptx::only_tunes(); }
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID /*which*/,
                                   const cudaStreamAttrValue* /*value*/) {
    return stream_call(stream, [](Stream&) { return cudaSuccess; });
}
WARPBOOK_HOOK cudaError_t cudaProfilerStart() { return ptx::only_tunes(); }
WARPBOOK_HOOK cudaError_t cudaProfilerStop() { return ptx::only_tunes(); }
