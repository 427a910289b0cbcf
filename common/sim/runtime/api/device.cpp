// The runtime API: the device, its properties, and occupancy.
#include <cstdio>

#include "api/call.h"
#include "cooperative_groups.h"
#include "machine/arena.h"
#include "machine/device_heap.h"
#include "machine/device_output.h"
#include "machine/settings.h"

namespace warpbook::detail {
namespace {

constexpr int clock_kilohertz = 1000000;

std::size_t stack_limit = 1 * limits::kib, printf_limit = 1 * limits::mib;

cudaDeviceProp device_properties() {
    cudaDeviceProp p{};
    std::snprintf(p.name, sizeof p.name, "Warpbook simulator");
    p.major = 8;
    p.multiProcessorCount = limits::multiprocessors;
    p.warpSize = limits::warp_size;
    p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = limits::block_threads;
    p.maxThreadsDim[2] = limits::block_depth;
    p.maxGridSize[0] = limits::grid_width;
    p.maxGridSize[1] = p.maxGridSize[2] = limits::grid_height;
    p.maxThreadsPerMultiProcessor = limits::multiprocessor_threads;
    p.maxBlocksPerMultiProcessor = limits::multiprocessor_blocks;
    p.regsPerBlock = p.regsPerMultiprocessor = 65536;
    p.totalGlobalMem = settings.memory_bytes;
    p.totalConstMem = 64 * limits::kib;
    p.memPitch = INT_MAX;
    p.textureAlignment = 512;
    p.sharedMemPerBlock = limits::shared_bytes;
    p.sharedMemPerBlockOptin = limits::shared_bytes_opt_in;
    p.reservedSharedMemPerBlock = limits::shared_bytes_reserved;
    p.sharedMemPerMultiprocessor = limits::shared_bytes_opt_in + limits::shared_bytes_reserved;
    // Nominal: programs divide by these.
    p.clockRate = p.memoryClockRate = clock_kilohertz;
    p.memoryBusWidth = 256;
    p.l2CacheSize = 4 * limits::mib;
    p.concurrentKernels = p.deviceOverlap = p.streamPrioritiesSupported = 1;
    p.asyncEngineCount = 2;
    p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.concurrentManagedAccess = 1;
    return p;
}

cudaError_t check_ordinal(int device) {
    return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice, "the only device is number 0");
}

template <class Body>
cudaError_t device_call(int device, const Body& body) {
    return query_call(
        [&]() -> cudaError_t { return device == 0 ? body() : check_ordinal(device); });
}

std::size_t* find_limit(cudaLimit limit) {
    return limit == cudaLimitMallocHeapSize ? &device_heap_limit
           : limit == cudaLimitStackSize    ? &stack_limit
                                            : &printf_limit;
}

// Registers are left out: only nvcc knows how many a kernel needs.
int blocks_per_multiprocessor(const KernelInfo& kernel, int block_size, std::size_t shared_bytes) {
    if (block_size > static_cast<int>(kernel.max_threads)) return 0;
    const int threads = (block_size + warpSize - 1) / warpSize * warpSize;
    const std::size_t shared =
        kernel.static_shared_bytes + shared_bytes + limits::shared_bytes_reserved;
    return std::min({limits::multiprocessor_blocks, limits::multiprocessor_threads / threads,
                     static_cast<int>(device_properties().sharedMemPerMultiprocessor / shared)});
}

}  // namespace

void unsupported(const char* feature) { stop_unsupported(feature); }

cudaError_t resident_blocks(int* blocks, const KernelInfo* kernel, int block_size,
                            std::size_t shared_bytes) {
    return api_call([&] {
        if (kernel == nullptr) return fail(cudaErrorInvalidDeviceFunction, "that is not a kernel");
        if (block_size <= 0) return fail(cudaErrorInvalidValue, "the block size is not positive");
        return give(blocks, blocks_per_multiprocessor(*kernel, block_size, shared_bytes));
    });
}

cudaError_t best_block_size(int* min_grid_size, int* block_size, const KernelInfo* kernel,
                            std::size_t shared_bytes, int block_size_limit) {
    return api_call([&] {
        if (kernel == nullptr) return fail(cudaErrorInvalidDeviceFunction, "that is not a kernel");
        int largest = static_cast<int>(kernel->max_threads), best = 0, best_blocks = 0;
        if (block_size_limit > 0) largest = std::min(largest, block_size_limit);
        for (int size = largest; size > 0; size = (size - 1) / warpSize * warpSize) {
            const int blocks = blocks_per_multiprocessor(*kernel, size, shared_bytes);
            if (size * blocks <= best * best_blocks) continue;
            best = size;
            best_blocks = blocks;
        }
        const cudaError_t status = give(min_grid_size, best_blocks * limits::multiprocessors);
        return status != cudaSuccess ? status : give(block_size, best);
    });
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaPeekAtLastError() { return query_call(look_at_last_error); }
cudaError_t cudaGetLastError() { return query_call(take_last_error); }

cudaError_t cudaGetDeviceCount(int* count) {
    return query_call([&] { return give(count, 1); });
}
cudaError_t cudaGetDevice(int* device) {
    return query_call([&] { return give(device, 0); });
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return cudaGetDevice(device);
}
cudaError_t cudaSetDevice(int device) {
    return query_call([&] { return check_ordinal(device); });
}
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
    return query_call([&] {
        const cudaError_t status = check_ordinal(device != 0 ? device : peer);
        return status != cudaSuccess ? status : give(can_access, 0);
    });
}
cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
cudaError_t cudaRuntimeGetVersion(int* version) {
    return query_call([&] { return give(version, CUDART_VERSION); });
}

// Tuning requests, which change no result.
cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return cudaSetDevice(0); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) { return cudaSetDevice(0); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return device_call(device, [&] { return give(properties, device_properties()); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return device_call(device, [&] {
        const cudaDeviceProp properties = device_properties();
        switch (attribute) {
#define WARPBOOK_ATTRIBUTE(name, code, property) \
    case name:                                   \
        return give(value, static_cast<int>(properties.property));
#include "warpbook/attributes.def"
#undef WARPBOOK_ATTRIBUTE
        }
        return fail(cudaErrorInvalidValue, "there is no such attribute");
    });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return api_call([&] { return give(value, *find_limit(limit)); });
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return api_call([&] { return give(find_limit(limit), value); });
}

cudaError_t cudaDeviceSynchronize() {
    return api_call([] { return synchronize(all_issued_work()); });
}

cudaError_t cudaDeviceReset() {
    return query_call([] {
        wait_on_host(all_issued_work());
        flush_device_output();
        release_allocations();
        reset_errors();
        return cudaSuccess;
    });
}
