// The C++ overloads of the runtime API: typed pointers, symbols by name, and kernels as arguments.
#pragma once

#include <type_traits>

#include "launch.h"

#pragma GCC visibility push(default)
namespace warpbook::detail {

// An argument for a call that runs none of the kernel.
template <class T>
T& unread_argument() {
    alignas(T) static char zeros[sizeof(T)];
    return *reinterpret_cast<T*>(zeros);
}

template <class... Parameters>
KernelInfo* identify(void (*kernel)(Parameters...)) {
    return identify_kernel(
        KernelCall([&] { taking_bytes(kernel)(unread_argument<std::decay_t<Parameters>>()...); }));
}

// A kernel that is only asked who it is reads no arguments, so their types do not matter.
inline KernelInfo* identify(const void* kernel) {
    return identify(reinterpret_cast<void (*)()>(const_cast<void*>(kernel)));
}

template <class... Parameters, size_t... I>
cudaError_t launch_from_array(const LaunchConfig& config, void (*kernel)(Parameters...),
                              void** arguments, std::index_sequence<I...> /*positions*/) {
    launch_with(config, taking_bytes(kernel), *static_cast<Parameters*>(arguments[I])...);
    return cudaPeekAtLastError();
}

}  // namespace warpbook::detail
#pragma GCC visibility pop

template <class T>
WARPBOOK_INLINE cudaError_t cudaMalloc(T** pointer, size_t bytes) {
    return cudaMalloc((void**)pointer, bytes);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync((void**)pointer, bytes, stream);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMallocManaged(T** pointer, size_t bytes,
                                              unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void**)pointer, bytes, flags);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width,
                                            size_t height) {
    return cudaMallocPitch((void**)pointer, pitch, width, height);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
    return cudaHostGetDevicePointer((void**)on_device, on_host, flags);
}
WARPBOOK_INLINE cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

// CUDA 13's spellings.
WARPBOOK_INLINE cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes,
                                                 cudaMemLocation location, unsigned /*flags*/,
                                                 cudaStream_t stream = nullptr) {
    return cudaMemPrefetchAsync(pointer, bytes, location.id, stream);
}
WARPBOOK_INLINE cudaError_t cudaMemAdvise(const void* pointer, size_t bytes,
                                          cudaMemoryAdvise advice, cudaMemLocation location) {
    return cudaMemAdvise(pointer, bytes, advice, location.id);
}

// Only here are the types still known that show cudaMemset being taken for a float fill.
template <class T, class Value,
          class = std::enable_if_t<std::is_floating_point_v<T> && std::is_arithmetic_v<Value>>>
WARPBOOK_INLINE cudaError_t cudaMemset(T* to, Value value, size_t bytes) {
    warpbook::detail::check_float_memset(value, std::is_floating_point_v<Value>, sizeof(T));
    return cudaMemset(static_cast<void*>(to), static_cast<int>(value), bytes);
}

template <class T>
WARPBOOK_INLINE cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                                    size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                    cudaStream_t stream = nullptr) {
    return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes,
                                                      size_t offset = 0,
                                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                      cudaStream_t stream = nullptr) {
    return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
    return cudaGetSymbolAddress(address, (const void*)&symbol);
}
template <class T>
WARPBOOK_INLINE cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    return cudaGetSymbolSize(bytes, (const void*)&symbol);
}

template <class... Parameters>
WARPBOOK_INLINE cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                             void** arguments, size_t shared_bytes = 0,
                                             cudaStream_t stream = nullptr) {
    return warpbook::detail::launch_from_array({grid, block, shared_bytes, stream}, kernel,
                                               arguments, std::index_sequence_for<Parameters...>());
}
// The translator removes a cast that it can see, so this is for a pointer that was cast earlier.
WARPBOOK_INLINE cudaError_t cudaLaunchKernel(const void*, dim3, dim3, void**, size_t = 0,
                                             cudaStream_t = nullptr) {
    warpbook::detail::unsupported("launching a kernel that is held in a void*");
}
template <class Kernel>
WARPBOOK_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
    return warpbook::detail::get_kernel_attributes(attributes, warpbook::detail::identify(kernel));
}
template <class Kernel>
WARPBOOK_INLINE cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute,
                                                 int value) {
    return warpbook::detail::set_kernel_attribute(warpbook::detail::identify(kernel), attribute,
                                                  value);
}
template <class Kernel>
WARPBOOK_INLINE cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache preference) {
    return warpbook::detail::set_kernel_cache(warpbook::detail::identify(kernel), preference);
}
template <class Kernel>
WARPBOOK_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                                          Kernel* kernel,
                                                                          int block_size,
                                                                          size_t shared_bytes) {
    return warpbook::detail::resident_blocks(blocks, warpbook::detail::identify(kernel), block_size,
                                             shared_bytes);
}
template <class Kernel>
WARPBOOK_INLINE cudaError_t cudaOccupancyMaxPotentialBlockSize(int* min_grid_size, int* block_size,
                                                               Kernel* kernel,
                                                               size_t shared_bytes = 0,
                                                               int block_size_limit = 0) {
    return warpbook::detail::best_block_size(min_grid_size, block_size,
                                             warpbook::detail::identify(kernel), shared_bytes,
                                             block_size_limit);
}
