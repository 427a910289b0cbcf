// The runtime API: allocating, freeing and asking about memory.
#include "api/memory.h"

#include "api/call.h"
#include "api/capture.h"
#include "checks/stream_races.h"
#include "machine/arena.h"
#include "machine/host_memory.h"
#include "machine/settings.h"
#include "machine/variables.h"

namespace warpbook::detail {
namespace {

std::uintptr_t address_in(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::size_t product_or_most(std::size_t a, std::size_t b) {
    std::size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

cudaError_t allocate_for_program(void** pointer, Space space, std::size_t bytes) {
    return api_call([&] {
        if (const cudaError_t status = give(pointer, nullptr);
            status != cudaSuccess || bytes == 0) {
            return status;
        }
        const Buffer* buffer = allocate(space, Buffer::Origin::runtime_api, bytes);
        if (buffer != nullptr) return give(pointer, reinterpret_cast<void*>(buffer->bytes.begin));
        return fail(cudaErrorMemoryAllocation, "out-of-memory", [&](Record& record) {
            record.number("bytes", static_cast<std::int64_t>(std::min<size_t>(bytes, INT64_MAX)))
                .number("in_use", static_cast<std::int64_t>(arena.bytes_in_use))
                .number("limit", static_cast<std::int64_t>(settings.memory_bytes));
        });
    });
}

// `pinned` tells whether the call is the one for pinned memory.
cudaError_t check_free(const char* call, const void* pointer, bool pinned) {
    const Buffer* buffer = arena.owner(pointer);
    const auto refuse = [](const char* reason) { return fail(cudaErrorInvalidValue, reason); };
    if (buffer != nullptr && buffer->freed) return refuse("the buffer was freed before");
    if (buffer != nullptr && buffer->origin != Buffer::Origin::runtime_api) {
        return refuse("the runtime API did not allocate that");
    }
    // CUDA lets either call free managed memory.
    if (buffer == nullptr || buffer->space == (pinned ? Space::global : Space::pinned)) {
        return fail(cudaErrorInvalidValue, "wrong-free", [&](Record& record) {
            record.text("call", call);
            if (buffer != nullptr) describe_buffer(record, "buffer", *buffer);
        });
    }
    if (buffer->bytes.begin == address_in(pointer)) return cudaSuccess;
    return refuse("the pointer is not its buffer's start");
}

// To work that may still be running, a free is like a write: the memory may be given out again.
void free_after(const Precedence& precedence, const char* call, Buffer& buffer) {
    check_call_races(buffer, buffer.bytes, Access::write, precedence, call);
    release(buffer);
}

cudaError_t wait_and_free(const char* call, void* pointer, bool pinned) {
    return api_call([&] {
        if (pointer == nullptr) return cudaSuccess;
        Buffer* buffer = arena.owner(pointer);
        const bool waits = buffer == nullptr || !buffer->is_stream_ordered;
        cudaError_t status = waits ? synchronize(all_issued_work()) : cudaSuccess;
        if (status == cudaSuccess) status = check_free(call, pointer, pinned);
        if (status == cudaSuccess) free_after(host_precedence(), call, *buffer);
        return status;
    });
}

cudaError_t check_managed(const void* pointer, std::size_t bytes) {
    const Buffer* buffer = arena.owner(pointer);
    if (buffer != nullptr && buffer->space == Space::managed &&
        buffer->holds(address_in(pointer), bytes)) {
        return cudaSuccess;
    }
    return fail(cudaErrorInvalidValue, "the range is not within one managed buffer");
}

cudaMemoryType memory_type(const void* pointer) {
    const Buffer* buffer = arena.owner(pointer);
    if (buffer == nullptr || !buffer->holds(address_in(pointer), 1)) {
        const bool registered = is_registered({address_in(pointer), 1});
        return registered ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered;
    }
    if (buffer->space == Space::pinned) return cudaMemoryTypeHost;
    return buffer->space == Space::managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

}  // namespace

Work allocation_in_stream(Range bytes) {
    return [bytes](cudaStream_t handle) {
        Buffer* const buffer = arena.owner(bytes.begin);
        if (buffer == nullptr || buffer->bytes.begin != bytes.begin ||
            buffer->bytes.size != bytes.size) {
            stop_unsupported("a graph's allocation after as many others as this");
        }
        if (buffer->freed) renew(*buffer);
        buffer->is_stream_ordered = true;
        // The memory exists only once the stream has got this far.
        const Issued work = issue(*find_stream(handle), "cudaMallocAsync");
        end_operation(work.operation);
        remember_transfer(*buffer, bytes, Access::write, work);
        return cudaSuccess;
    };
}

Work free_in_stream(void* pointer) {
    return [pointer](cudaStream_t stream) { return cudaFreeAsync(pointer, stream); };
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return allocate_for_program(pointer, Space::global, bytes);
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t handle) {
    return stream_call(handle, [&](Stream&) {
        const cudaError_t status = cudaMalloc(pointer, bytes);
        if (status != cudaSuccess || bytes == 0) return status;
        const Work work = allocation_in_stream({reinterpret_cast<std::uintptr_t>(*pointer), bytes});
        return is_capturing(handle) ? capture(handle, "an allocation", work) : work(handle);
    });
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
    return api_call([&] {
        if (bytes == 0 || flags == cudaMemAttachGlobal || flags == cudaMemAttachHost) {
            return allocate_for_program(pointer, Space::managed, bytes);
        }
        return fail(cudaErrorInvalidValue, "the flag is cudaMemAttachGlobal or cudaMemAttachHost");
    });
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
    return allocate_for_program(pointer, Space::pinned, bytes);
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
    return flags_call(flags,
                      cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined,
                      [&] { return cudaMallocHost(pointer, bytes); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    constexpr std::size_t row_alignment = 512;
    return api_call([&] {
        const std::size_t units = width / row_alignment + (width % row_alignment != 0);
        cudaError_t status = give(pitch, product_or_most(units, row_alignment));
        if (status == cudaSuccess) status = cudaMalloc(pointer, product_or_most(*pitch, height));
        if (status == cudaSuccess && *pointer != nullptr) {
            arena.owner(*pointer)->layout.row_bytes = *pitch;
        }
        return status;
    });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
    return api_call([&] {
        cudaPitchedPtr made{nullptr, 0, extent.width, extent.height};
        const cudaError_t status = cudaMallocPitch(&made.ptr, &made.pitch, extent.width,
                                                   product_or_most(extent.height, extent.depth));
        return status != cudaSuccess ? status : give(pointer, made);
    });
}

cudaError_t cudaFree(void* pointer) { return wait_and_free(__func__, pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return wait_and_free(__func__, pointer, true); }
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
    const char* const call = __func__;
    return stream_call(handle, [&](Stream& stream) {
        if (pointer == nullptr) return cudaSuccess;
        if (is_capturing(handle)) return capture(handle, "a free", free_in_stream(pointer));
        const cudaError_t status = check_free(call, pointer, false);
        if (status == cudaSuccess) {
            free_after(Precedence(progress_before_next(stream)), call, *arena.owner(pointer));
        }
        return status;
    });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
    constexpr unsigned all_register_flags = 0xf;
    return flags_call(flags, all_register_flags, [&] {
        if (pointer == nullptr || bytes == 0 || arena.owner(pointer) != nullptr) {
            return fail(cudaErrorInvalidValue, "the range is not ordinary host memory");
        }
        if (register_host_range({address_in(pointer), bytes})) return cudaSuccess;
        return fail(cudaErrorHostMemoryAlreadyRegistered, "the range is registered already");
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    return api_call([&] {
        if (unregister_host_range(address_in(pointer))) return cudaSuccess;
        return fail(cudaErrorHostMemoryNotRegistered, "no registered range starts there");
    });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
    return flags_call(flags, 0, [&] {
        if (memory_type(on_host) == cudaMemoryTypeHost) return give(on_device, on_host);
        return fail(cudaErrorInvalidValue, "the memory is neither pinned nor registered");
    });
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
    return api_call([&] {
        if (free_bytes != nullptr) *free_bytes = settings.memory_bytes - arena.bytes_in_use;
        if (total_bytes != nullptr) *total_bytes = settings.memory_bytes;
        return cudaSuccess;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return api_call([&] {
        const cudaMemoryType type = memory_type(pointer);
        const bool known = type != cudaMemoryTypeUnregistered;
        void* same = const_cast<void*>(pointer);
        return give(attributes,
                    cudaPointerAttributes{type, known ? 0 : -2, known ? same : nullptr,
                                          type == cudaMemoryTypeDevice ? nullptr : same});
    });
}

#if CUDART_VERSION >= 13000
using Destination = cudaMemLocation;
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, Destination /*to*/,
                                 unsigned /*flags*/, cudaStream_t stream) {
#else
using Destination = int;
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, Destination /*to*/,
                                 cudaStream_t stream) {
#endif
    return stream_call(stream, [&](Stream&) { return check_managed(pointer, bytes); });
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes,
                                     unsigned /*flags*/) {
    return stream_call(stream, [&](Stream&) { return check_managed(pointer, bytes); });
}
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise /*advice*/,
                          Destination /*to*/) {
    return api_call([&] { return check_managed(pointer, bytes); });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
    return api_call([&] {
        Buffer* variable = find_variable(symbol);
        if (variable == nullptr) return fail(cudaErrorInvalidSymbol, "that is no device variable");
        variable->address_given_out = true;
        return give(address, reinterpret_cast<void*>(variable->bytes.begin));
    });
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    return api_call([&] {
        const Buffer* variable = find_variable(symbol);
        if (variable == nullptr) return fail(cudaErrorInvalidSymbol, "that is no device variable");
        return give(bytes, variable->bytes.size);
    });
}
