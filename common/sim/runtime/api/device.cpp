// The runtime API: the device and its properties.
#include "api/device.h"

#include <climits>
#include <cstdio>

#include "api/call.h"
#include "api/streams.h"
#include "machine/arena.h"
#include "machine/device_heap.h"
#include "machine/device_output.h"
#include "machine/host_memory.h"
#include "machine/settings.h"
#include "machine/variables.h"

namespace warpbook::detail {
namespace {

unsigned device_flags = cudaDeviceScheduleAuto;

constexpr int clock_kilohertz = 1000000;

constexpr std::size_t first_printf_limit = 1 * limits::mib;
std::size_t printf_limit = first_printf_limit;

struct Properties : cudaDeviceProp {
#if CUDART_VERSION >= 13000  // which has these only as attributes
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
#endif
};

Properties device_properties() {
    Properties p{};
    std::snprintf(p.name, sizeof p.name, "Warpbook simulator");
    p.major = limits::generation;
    p.multiProcessorCount = settings.multiprocessors;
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
    extra_features.add_to(p);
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
    static auto& only_kept = *new std::map<cudaLimit, std::size_t>;
    return limit == cudaLimitMallocHeapSize   ? &device_heap_limit
           : limit == cudaLimitStackSize      ? &limits::stack_limit
           : limit == cudaLimitPrintfFifoSize ? &printf_limit
                                              : &only_kept[limit];
}

}  // namespace

void unsupported(const char* feature) { stop_unsupported(feature); }

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaPeekAtLastError() { return query_call(look_at_last_error); }
cudaError_t cudaGetLastError() { return query_call(take_last_error); }

cudaError_t cudaGetDeviceCount(int* count) {
    return query_call([&] { return give(count, 1); });
}
cudaError_t cudaGetDevice(int* device) {
    return context_call([&] { return give(device, 0); });
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return cudaGetDevice(device);
}
cudaError_t cudaSetDevice(int device) {
    return context_call([&] { return check_ordinal(device); });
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

// A tuning request, which changes no result.
cudaError_t cudaSetDeviceFlags(unsigned flags) {
    // There is one way of waiting at most, in the lowest three bits.
    const unsigned way_of_waiting = flags & -flags & 7, other_flags = 0xf8;
    return flags_call(flags, way_of_waiting | other_flags,
                      [&] { return give(&device_flags, flags); });
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return query_call([&] { return give(flags, device_flags | cudaDeviceMapHost); });
}

// A current GPU's banks are four bytes wide, whatever is asked for.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return cudaSetDevice(0); }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return query_call([&] { return give(banks, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return device_call(device, [&] { return give(properties, device_properties()); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return device_call(device, [&] {
        const Properties properties = device_properties();
        switch (attribute) {
#define WARPBOOK_ATTRIBUTE(name, code, property) \
    case name:                                   \
        return give(value, static_cast<int>(properties.property));
#include "warpbook/attributes.def"
#undef WARPBOOK_ATTRIBUTE
        default:
            if (const auto extra = extra_features.attribute(attribute)) return give(value, *extra);
            return fail(cudaErrorInvalidValue, "there is no such attribute");
        }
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
    return context_call([] {
        wait_on_host(all_issued_work());
        flush_device_output();
        release_allocations();
        unregister_host_ranges();
        reset_variables();
        destroy_streams();
        destroy_events();
        limits::stack_limit = limits::first_stack_limit;
        printf_limit = first_printf_limit;
        device_heap_limit = first_heap_limit;
        reset_errors();
        return cudaSuccess;
    });
}
